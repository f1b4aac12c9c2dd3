-- Takes a lock that is free. Run again for the same request, it gives the same answer.
-- KEYS[1]  the lock
-- ARGV[1]  the request's id
-- ARGV[2]  the lease, in milliseconds
-- Returns 1 if the lock is now the request's, and 0 if it is another's.
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
