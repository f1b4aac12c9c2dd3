-- Sets units aside for claims, and notes their buyers. Running it twice sets nothing aside twice.
--
-- KEYS: [1] flight (sorted set: ticket ids by deadline), [2] notes (hash), [3] counts (hash).
--   notes has, for each ticket in flight, its SKU, quantity and buyer; for each buyer, their units in flight and their
--   last ticket; and for each idempotency key, its last ticket and that claim's fingerprint.
-- ARGV: the per-buyer limit, the most tickets in flight, the keys' lifetime in ms; then one text for each claim,
--   with the lines that `admit` names.
-- Gives for each claim 'admitted', 'turned_away', or 'key_taken' above the two lines of its key's note.
local limit, lifetime = tonumber(ARGV[1]), ARGV[3]
local room = tonumber(ARGV[2]) - redis.call('ZCARD', KEYS[1])
local free, taken = {}, {}

local function freeOf(sku)
  if not free[sku] then
    local found = redis.call('HMGET', KEYS[3], 'ceiling ' .. sku, 'admitted ' .. sku)
    free[sku] = (tonumber(found[1]) or 0) - (tonumber(found[2]) or 0)
  end
  return free[sku]
end

local function admit(id, deadline, sku, quantity, buyer, key, fingerprint, wouldWin, lostId)
  local keyField = 'key ' .. buyer .. '\n' .. key
  local note = redis.call('HGET', KEYS[2], 'buyer ' .. buyer)
  local units = tonumber(quantity)

  if note then
    if redis.call('ZSCORE', KEYS[1], id) then return 'admitted' end
    local keyNote = key ~= '' and redis.call('HGET', KEYS[2], keyField)
    local earlierId = keyNote and string.match(keyNote, '^(.-)\n')
    if keyNote and earlierId ~= id and earlierId ~= lostId then return 'key_taken\n' .. keyNote end
    -- A buyer who has been here before may have won, which only the ledger knows.
    if wouldWin ~= 'true' then return 'turned_away' end
    local inFlight, lastId = string.match(note, '^(%d+) (.*)$')
    if redis.call('ZSCORE', KEYS[1], lastId) then units = units + inFlight end
  end
  if room <= 0 or units > limit or freeOf(sku) < tonumber(quantity) then return 'turned_away' end
  if redis.call('ZADD', KEYS[1], deadline, id) == 0 then return 'admitted' end

  redis.call('HSET', KEYS[2], 'ticket ' .. id, sku .. '\n' .. quantity .. '\n' .. buyer, 'buyer ' .. buyer, units .. ' ' .. id)
  if key ~= '' then redis.call('HSET', KEYS[2], keyField, id .. '\n' .. fingerprint) end
  room = room - 1
  free[sku] = free[sku] - quantity
  taken[sku] = (taken[sku] or 0) + quantity
  return 'admitted'
end

local nineLines = '^' .. string.rep('([^\n]*)\n', 8) .. '(.*)$'
local verdicts = {}
for place = 4, #ARGV do verdicts[#verdicts + 1] = admit(string.match(ARGV[place], nineLines)) end
for sku, units in pairs(taken) do redis.call('HINCRBY', KEYS[3], 'admitted ' .. sku, units) end
redis.call('PEXPIRE', KEYS[1], lifetime)
redis.call('PEXPIRE', KEYS[2], lifetime)
redis.call('PEXPIRE', KEYS[3], lifetime)
return verdicts
