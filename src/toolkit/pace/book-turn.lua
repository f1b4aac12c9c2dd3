-- Books the next free stretch of time. Running it twice books twice, which only slows the pace for a moment.
--
-- KEYS: the time at which the last booking ends.
-- ARGV: the length of the stretch, in ms.
-- Gives the whole milliseconds until it starts.
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local start = math.max(now, tonumber(redis.call('GET', KEYS[1])) or 0)
local finish = start + ARGV[1]
redis.call('SET', KEYS[1], string.format('%.3f', finish), 'PX', math.ceil(finish - now) + 1)
return math.floor(start - now)
