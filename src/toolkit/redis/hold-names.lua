-- Takes or keeps a deployment's names for one copy of its database, as namespace-guard.ts describes. Safe to run twice.
-- KEYS[1]  the holder's mark
-- ARGV     the current mark, the former mark, the lease in milliseconds
-- Returns 1 if the names are now held under the current mark, and 0 if they are another copy's.
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] and holder ~= ARGV[2] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[3])
return 1
