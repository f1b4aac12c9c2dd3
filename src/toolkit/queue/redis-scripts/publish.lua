-- Adds a message at the back. Gives 1, or 0 if the queue is full. A repeat adds nothing while the message is stored.
-- KEYS: [1] ready, [2] bodies.
local id, body, maxLength = ARGV[1], ARGV[2], tonumber(ARGV[3])

if redis.call('HEXISTS', KEYS[2], id) == 1 then return 1 end
if redis.call('LLEN', KEYS[1]) >= maxLength then return 0 end
redis.call('HSET', KEYS[2], id, body)
redis.call('RPUSH', KEYS[1], id)
return 1
