-- Adds a message at the back. Gives 1, or 0 if the queue is full. A repeat adds nothing while the message is stored.
local ready, bodies = unpack(KEYS)
local id, body, maxLength = ARGV[1], ARGV[2], tonumber(ARGV[3])

if redis.call('HEXISTS', bodies, id) == 1 then return 1 end
if redis.call('LLEN', ready) >= maxLength then return 0 end
redis.call('HSET', bodies, id, body)
redis.call('RPUSH', ready, id)
return 1
