-- Takes entries out of flight: those that are named, and those whose deadline has passed. Running it twice counts
-- nothing twice. It frees no unit: whether the units were won is for the ledger to say, at the next recount.
--
-- KEYS: as in admit.lua.
-- ARGV: now, the keys' lifetime in ms, then any entries.
-- Gives the fields and values of counts if no entry was named, and otherwise nothing.
local flight, buyers, counts = KEYS[1], KEYS[2], KEYS[3]
local settled = {}

local function settle(entry)
  if redis.call('ZREM', flight, entry) == 0 then return end
  local sku, quantity, buyer, key = string.match(entry, '^.-\n(.-)\n(.-)\n(.-)\n(.-)\n')
  settled[sku] = (settled[sku] or 0) + quantity
  local units, deadline = string.match(redis.call('HGET', buyers, buyer) or '0 0', '^(%d+) (%d+)$')
  redis.call('HSET', buyers, buyer, math.max(0, units - quantity) .. ' ' .. deadline)
  if key ~= '' then redis.call('HDEL', buyers, buyer .. '\n' .. key) end
end

for place = 3, #ARGV do settle(ARGV[place]) end
for _, entry in ipairs(redis.call('ZRANGEBYSCORE', flight, '-inf', ARGV[1], 'LIMIT', 0, 5000)) do settle(entry) end
for sku, units in pairs(settled) do redis.call('HINCRBY', counts, 'settled ' .. sku, units) end
for _, name in ipairs(KEYS) do redis.call('PEXPIRE', name, ARGV[2]) end
if #ARGV > 2 then return {} end

-- With nothing in flight all is settled, even if Redis has evicted one of the keys and the sums have drifted.
if redis.call('EXISTS', flight) == 0 then
  for _, field in ipairs(redis.call('HKEYS', counts)) do
    local sku = string.match(field, '^ceiling (.*)$')
    if sku then redis.call('HSET', counts, 'settled ' .. sku, redis.call('HGET', counts, 'admitted ' .. sku) or 0) end
  end
end
return redis.call('HGETALL', counts)
