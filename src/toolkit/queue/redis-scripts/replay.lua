-- Puts these dead letters at the back, with their tries reset, until the queue is full. Gives how many.
local ready, _, attempts, _, _, dead, errors = unpack(KEYS)
local room = tonumber(ARGV[1]) - redis.call('LLEN', ready)

local replayed = 0
for place = 2, #ARGV do
  local id = ARGV[place]
  if replayed < room and redis.call('ZREM', dead, id) == 1 then
    redis.call('HDEL', attempts, id)
    redis.call('HDEL', errors, id)
    redis.call('RPUSH', ready, id)
    replayed = replayed + 1
  end
end
return replayed
