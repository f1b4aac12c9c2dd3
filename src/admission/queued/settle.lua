-- Takes tickets out of flight: those that are named, and those whose deadline has passed. Running it twice counts
-- nothing twice. It frees no unit: whether the units were won is for the ledger to say, at the next recount.
--
-- KEYS: as in admit.lua.
-- ARGV: now, the keys' lifetime in ms, then any ticket ids.
-- Gives the fields and values of counts if no ticket was named, and otherwise nothing.
local flight, notes, counts = KEYS[1], KEYS[2], KEYS[3]
local settled = {}

local function settle(id)
  local ticket = redis.call('ZREM', flight, id) == 1 and redis.call('HGET', notes, 'ticket ' .. id)
  if not ticket then return end
  redis.call('HDEL', notes, 'ticket ' .. id)
  local sku, quantity, buyer = string.match(ticket, '^(.-)\n(.-)\n(.*)$')
  settled[sku] = (settled[sku] or 0) + quantity
  local units, lastId = string.match(redis.call('HGET', notes, 'buyer ' .. buyer), '^(%d+) (.*)$')
  redis.call('HSET', notes, 'buyer ' .. buyer, units - quantity > 0 and (units - quantity) .. ' ' .. lastId or '0 ')
end

for place = 3, #ARGV do settle(ARGV[place]) end
for _, id in ipairs(redis.call('ZRANGEBYSCORE', flight, '-inf', ARGV[1], 'LIMIT', 0, 5000)) do settle(id) end
for sku, units in pairs(settled) do redis.call('HINCRBY', counts, 'settled ' .. sku, units) end
for _, name in ipairs(KEYS) do redis.call('PEXPIRE', name, ARGV[2]) end
if #ARGV > 2 then return {} end

-- With nothing in flight all is settled, even if Redis has evicted one of the keys and the sums have drifted.
if redis.call('EXISTS', flight) == 0 then
  for _, field in ipairs(redis.call('HKEYS', counts)) do
    local sum, sku = string.match(field, '^(%a+) (.*)$')
    if sum ~= 'ceiling' then
      redis.call('HSET', counts, 'settled ' .. sku, redis.call('HGET', counts, 'admitted ' .. sku) or 0)
    end
  end
end
return redis.call('HGETALL', counts)
