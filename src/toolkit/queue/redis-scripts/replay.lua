-- Puts these dead letters at the back, with their tries reset, until the queue is full. Gives how many.
-- KEYS: [1] ready, [3] attempts, [6] dead, [7] errors.
local room = tonumber(ARGV[1]) - redis.call('LLEN', KEYS[1])

local replayed = 0
for place = 2, #ARGV do
  local id = ARGV[place]
  if replayed < room and redis.call('ZREM', KEYS[6], id) == 1 then
    redis.call('HDEL', KEYS[3], id)
    redis.call('HDEL', KEYS[7], id)
    redis.call('RPUSH', KEYS[1], id)
    replayed = replayed + 1
  end
end
return replayed
