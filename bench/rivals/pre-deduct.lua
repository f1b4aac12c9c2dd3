-- Takes a unit for a buyer who has none yet. Gives 1 if it did, else 0.
-- KEYS: the stock count, the set of winners. ARGV: the buyer id.
if tonumber(redis.call("GET", KEYS[1]) or "0") <= 0 then return 0 end
if redis.call("SADD", KEYS[2], ARGV[1]) == 0 then return 0 end
redis.call("DECR", KEYS[1])
return 1
