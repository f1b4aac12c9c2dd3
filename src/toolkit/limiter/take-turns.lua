-- Uses up one turn of each key. Every key gets its expiry in the step that makes it. Running it twice counts twice.
--
-- KEYS: the buckets and windows, those of one rate together.
-- ARGV: for each rate, 'bucket', its burst and a turn's microseconds, or 'window', its limit and its length in ms; and
--   then how many of the keys have it.
-- Gives for each key 0, or the milliseconds until it has a turn.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local takers = {}

function takers.bucket(burst, turn)
  -- Most keys are new, and turning a number into text costs as much as a command.
  local firstFullAt, firstLifetime = string.format('%.0f', now + turn), string.format('%.0f', math.ceil(turn / 1000))
  return function(index)
    if redis.call('SET', KEYS[index], firstFullAt, 'NX', 'PX', firstLifetime) then return 0 end
    local emptyFor = math.max(0, (tonumber(redis.call('GET', KEYS[index])) or 0) - now)
    local wait = emptyFor - (burst - 1) * turn
    if wait > 0 then return math.ceil(wait / 1000) end
    redis.call('SET', KEYS[index], now + emptyFor + turn, 'PX', math.ceil((emptyFor + turn) / 1000))
    return 0
  end
end

function takers.window(limit, length)
  return function(index)
    if redis.call('SET', KEYS[index], 1, 'NX', 'PX', length) or redis.call('INCR', KEYS[index]) <= limit then return 0 end
    return math.max(1, redis.call('PTTL', KEYS[index]))
  end
end

local waits = {}
for place = 1, #ARGV, 4 do
  local take = takers[ARGV[place]](tonumber(ARGV[place + 1]), tonumber(ARGV[place + 2]))
  for index = #waits + 1, #waits + ARGV[place + 3] do waits[index] = take(index) end
end
return waits
