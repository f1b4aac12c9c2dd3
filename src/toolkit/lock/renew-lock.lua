-- Starts a lock's lease afresh. It never takes a lock, so one that arrives after the release does nothing.
-- KEYS[1]  the lock
-- ARGV[1]  the request's id
-- ARGV[2]  the lease, in milliseconds
-- Returns 1 if the lock is still the request's, and otherwise 0.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2])
