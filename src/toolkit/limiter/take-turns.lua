-- Uses up one turn of each key. Every key gets its expiry in the step that makes it. Running it twice counts twice.
--
-- KEYS: the buckets and windows.
-- ARGV: for each key, 'b BURST TURN_MICROSECONDS' for a bucket or 'w LIMIT WINDOW_MS' for a window.
-- Gives for each key 0, or the milliseconds until it has a turn.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local function fromBucket(key, burst, turn)
  local emptyFor = math.max(0, (tonumber(redis.call('GET', key)) or 0) - now)
  local wait = emptyFor - (burst - 1) * turn
  if wait > 0 then return math.ceil(wait / 1000) end
  redis.call('SET', key, now + emptyFor + turn, 'PX', math.ceil((emptyFor + turn) / 1000))
  return 0
end

local function fromWindow(key, limit, length)
  if redis.call('SET', key, 1, 'NX', 'PX', length) or redis.call('INCR', key) <= limit then return 0 end
  return math.max(1, redis.call('PTTL', key))
end

local waits, rates = {}, {}
for place, key in ipairs(KEYS) do
  local rate = rates[ARGV[place]]
  if not rate then
    local kind, most, length = string.match(ARGV[place], '^(.) (%S+) (%S+)$')
    rate = { kind == 'b' and fromBucket or fromWindow, tonumber(most), tonumber(length) }
    rates[ARGV[place]] = rate
  end
  waits[place] = rate[1](key, rate[2], rate[3])
end
return waits
