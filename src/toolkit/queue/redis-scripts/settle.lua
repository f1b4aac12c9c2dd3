-- Carries out a verdict, as handling.ts describes it. `done` counts from anyone, the others only from the holder.
local ready, bodies, attempts, later, holders, dead, errors = unpack(KEYS)
local holder, id, verdict = ARGV[1], ARGV[2], cjson.decode(ARGV[3])

if verdict.kind ~= 'done' and redis.call('HGET', holders, id) ~= holder then return end
redis.call('HDEL', holders, id)
redis.call('ZREM', later, id)

if verdict.kind == 'done' then
  redis.call('ZREM', dead, id)
  for _, hash in ipairs({ bodies, attempts, errors }) do redis.call('HDEL', hash, id) end
elseif verdict.kind == 'release' then
  redis.call('LPUSH', ready, id)
elseif verdict.kind == 'retry' then
  local time = redis.call('TIME')
  redis.call('HSET', attempts, id, verdict.attempts)
  redis.call('ZADD', later, time[1] * 1000 + math.ceil(time[2] / 1000) + verdict.delayMs, id)
else
  redis.call('HSET', attempts, id, verdict.attempts)
  redis.call('HSET', errors, id, verdict.error)
  redis.call('ZADD', dead, verdict.failedAt, id)
end
