-- Sets units aside for claims, and notes their buyers. Running it twice sets nothing aside twice.
--
-- KEYS: flight (sorted set: entry by deadline), buyers (hash), counts (hash).
-- ARGV: now, the per-buyer limit or -1, the most entries in flight, the keys' lifetime in ms; then for each claim its
--   entry, its deadline, and '1' if the ledger has just said that it would win.
-- An entry is a ticket's id, SKU, quantity, buyer, idempotency key and fingerprint, joined by line feeds.
-- Gives for each claim the id of its ticket, or of the ticket in flight that it repeats, or '' if it is turned away.
local flight, buyers, counts = KEYS[1], KEYS[2], KEYS[3]
local now, limit, lifetime = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[4]
local room = tonumber(ARGV[3]) - redis.call('ZCARD', flight)
local free, taken = {}, {}

local function freeOf(sku)
  if not free[sku] then
    local found = redis.call('HMGET', counts, 'ceiling ' .. sku, 'admitted ' .. sku)
    free[sku] = (tonumber(found[1]) or 0) - (tonumber(found[2]) or 0)
  end
  return free[sku]
end

local function admit(entry, deadline, vouched)
  local id, sku, quantity, buyer, key, fingerprint = string.match(entry, '^(.-)\n(.-)\n(.-)\n(.-)\n(.-)\n(.*)$')
  local keyField = buyer .. '\n' .. key
  local note = redis.call('HGET', buyers, buyer)
  local units = tonumber(quantity)

  -- A buyer who has been here before may have won, which only the ledger knows.
  if note then
    if redis.call('ZSCORE', flight, entry) then return id end
    local twin = key ~= '' and redis.call('HGET', buyers, keyField)
    if twin and redis.call('ZSCORE', flight, twin) then
      local twinId, twinFingerprint = string.match(twin, '^(.-)\n.*\n(.*)$')
      return twinFingerprint == fingerprint and twinId or ''
    end
    if not vouched then return '' end
    local inFlight, lastDeadline = string.match(note, '^(%d+) (%d+)$')
    if tonumber(lastDeadline) > now then units = units + inFlight end
  end
  if room <= 0 or (limit >= 0 and units > limit) or freeOf(sku) < tonumber(quantity) then return '' end

  redis.call('ZADD', flight, deadline, entry)
  redis.call('HSET', buyers, buyer, units .. ' ' .. deadline)
  if key ~= '' then redis.call('HSET', buyers, keyField, entry) end
  room = room - 1
  free[sku] = free[sku] - quantity
  taken[sku] = (taken[sku] or 0) + quantity
  return id
end

local verdicts = {}
for place = 5, #ARGV, 3 do
  verdicts[#verdicts + 1] = admit(ARGV[place], ARGV[place + 1], ARGV[place + 2] == '1')
end
for sku, units in pairs(taken) do redis.call('HINCRBY', counts, 'admitted ' .. sku, units) end
for _, name in ipairs(KEYS) do redis.call('PEXPIRE', name, lifetime) end
return verdicts
