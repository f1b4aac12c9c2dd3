-- Stores a reading, unless its group has been invalidated since the reader began. Safe to run twice.
--
-- KEYS: the group's generation, the reading.
-- ARGV: the generation that the reader saw before it read ('' for none), the reading, its lifetime in ms.
if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then
  redis.call('SET', KEYS[2], ARGV[2], 'PX', ARGV[3])
end
