-- Gives { id, body, attempts, error, failedAt } of the oldest dead letters.
local _, bodies, attempts, _, _, dead, errors = unpack(KEYS)

local letters = {}
for _, id in ipairs(redis.call('ZRANGEBYSCORE', dead, '-inf', '+inf', 'LIMIT', 0, ARGV[1])) do
  letters[#letters + 1] = {
    id,
    redis.call('HGET', bodies, id),
    tonumber(redis.call('HGET', attempts, id)),
    redis.call('HGET', errors, id),
    tonumber(redis.call('ZSCORE', dead, id)),
  }
end
return letters
