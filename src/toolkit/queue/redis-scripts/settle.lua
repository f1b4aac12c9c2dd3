-- Carries out a verdict, as handling.ts describes it. `done` counts from anyone, the others only from the holder.
-- KEYS: [1] ready, [2] bodies, [3] attempts, [4] later, [5] holders, [6] dead, [7] errors.
local holder, id, verdict = ARGV[1], ARGV[2], cjson.decode(ARGV[3])

if verdict.kind ~= 'done' and redis.call('HGET', KEYS[5], id) ~= holder then return end
redis.call('HDEL', KEYS[5], id)
redis.call('ZREM', KEYS[4], id)

if verdict.kind == 'done' then
  redis.call('ZREM', KEYS[6], id)
  redis.call('HDEL', KEYS[2], id)
  redis.call('HDEL', KEYS[3], id)
  redis.call('HDEL', KEYS[7], id)
elseif verdict.kind == 'release' then
  redis.call('LPUSH', KEYS[1], id)
elseif verdict.kind == 'retry' then
  local time = redis.call('TIME')
  redis.call('HSET', KEYS[3], id, verdict.attempts)
  redis.call('ZADD', KEYS[4], time[1] * 1000 + math.ceil(time[2] / 1000) + verdict.delayMs, id)
else
  redis.call('HSET', KEYS[3], id, verdict.attempts)
  redis.call('HSET', KEYS[7], id, verdict.error)
  redis.call('ZADD', KEYS[6], verdict.failedAt, id)
end
