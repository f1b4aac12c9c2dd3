-- Frees a lock, if it is still the request's. Run again, it does nothing.
-- KEYS[1]  the lock
-- ARGV[1]  the request's id
-- Returns 1 if it freed the lock, and otherwise 0.
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1])
