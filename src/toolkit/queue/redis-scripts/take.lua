-- Extends the leases on the holder's messages, then leases it up to `room` more. Gives { id, body, attempts } of each.
-- Retries that are due and leases that have run out first go to the front of the queue, full or not.
-- If the answer is lost, the new leases run out.
-- KEYS: [1] ready, [2] bodies, [3] attempts, [4] later, [5] holders.
local holder, room, leaseMs = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

for place = 4, #ARGV do
  local id = ARGV[place]
  if redis.call('HGET', KEYS[5], id) == holder then
    -- Past its memory limit, Redis runs a script only if the first write frees something.
    redis.call('ZREM', KEYS[4], id)
    redis.call('ZADD', KEYS[4], now + leaseMs, id)
  end
end

local due = redis.call('ZRANGEBYSCORE', KEYS[4], '-inf', now, 'LIMIT', 0, 1000)
for place = #due, 1, -1 do
  redis.call('ZREM', KEYS[4], due[place])
  redis.call('HDEL', KEYS[5], due[place])
  redis.call('LPUSH', KEYS[1], due[place])
end

local taken = {}
while #taken < room do
  local id = redis.call('LPOP', KEYS[1])
  if not id then break end
  -- The body is gone if a holder finished it after its lease ran out.
  local body = redis.call('HGET', KEYS[2], id)
  if body then
    redis.call('ZADD', KEYS[4], now + leaseMs, id)
    redis.call('HSET', KEYS[5], id, holder)
    taken[#taken + 1] = { id, body, tonumber(redis.call('HGET', KEYS[3], id) or 0) }
  end
end
return taken
