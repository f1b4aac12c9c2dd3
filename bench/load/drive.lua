-- Sends ready-made requests, each once, and checks every answer. For one wrk thread.
--
-- Input:  raw HTTP requests on stdin, each ended by a NUL byte. Arguments: the seconds to send for, the expected
--         status (0 for any), and a text that every body must contain.
-- Output: the line "drained" once sending has stopped and every request has its answer, for the caller to
--         interrupt wrk; then "result" and a JSON object; then the first unexpected answer, if there was one.
local ffi = require("ffi")
ffi.cdef([[
  typedef struct { long seconds; long microseconds; } timeval;
  int gettimeofday(timeval *time, void *zone);
]])

local time = ffi.new("timeval")
local function now_ms()
  ffi.C.gettimeofday(time, nil)
  return tonumber(time.seconds) * 1000 + tonumber(time.microseconds) / 1000
end

local requests, duration_ms, expected_status, expected_text
local position, probed, stopped = 1, false, false

-- Global, because done() runs in another Lua state and can read only the thread's globals.
sent, answered, peak_in_flight = 0, 0, 0
first_sent_at_ms, peak_at_ms, last_answered_at_ms = 0, 0, 0
ran_out, unexpected = false, nil

function init(args)
  requests = io.stdin:read("*a")
  duration_ms, expected_status, expected_text = tonumber(args[1]) * 1000, tonumber(args[2]), args[3]
end

local function announce_if_drained()
  if answered < sent then return end
  io.stdout:write("drained\n")
  io.stdout:flush()
end

function request()
  local ending = requests:find("\0", position, true)
  -- wrk asks for one request only to parse it.
  if not probed then
    probed = true
    return requests:sub(position, ending - 1)
  end

  local now = now_ms()
  if sent == 0 then first_sent_at_ms = now end
  if not stopped and (unexpected or not ending or now >= first_sent_at_ms + duration_ms) then
    stopped, ran_out = true, not ending
  end
  -- Given nothing to write, wrk leaves the connection idle.
  if stopped then
    announce_if_drained()
    return ""
  end

  sent = sent + 1
  if sent - answered > peak_in_flight then peak_in_flight, peak_at_ms = sent - answered, now end
  local text = requests:sub(position, ending - 1)
  position = ending + 1
  return text
end

function response(status, _, body)
  answered, last_answered_at_ms = answered + 1, now_ms()
  if not unexpected and ((expected_status ~= 0 and status ~= expected_status) or not body:find(expected_text, 1, true)) then
    unexpected = status .. " " .. body:sub(1, 500)
  end
end

local thread
function setup(only_thread)
  thread = only_thread
end

function done(summary, latency)
  local errors = summary.errors
  local fields = {}
  for name, value in pairs({
    sent = thread:get("sent"),
    answered = thread:get("answered"),
    peakInFlight = thread:get("peak_in_flight"),
    firstSentAtMs = thread:get("first_sent_at_ms"),
    peakAtMs = thread:get("peak_at_ms"),
    lastAnsweredAtMs = thread:get("last_answered_at_ms"),
    socketErrors = errors.connect + errors.read + errors.write + errors.timeout,
    p50Ms = latency:percentile(50) / 1000,
    p99Ms = latency:percentile(99) / 1000,
    slowestMs = latency.max / 1000,
  }) do
    fields[#fields + 1] = string.format('"%s":%.3f', name, value)
  end
  print(string.format('result {%s,"ranOut":%s}', table.concat(fields, ","), tostring(thread:get("ran_out"))))
  if thread:get("unexpected") then print("unexpected " .. thread:get("unexpected")) end
end
