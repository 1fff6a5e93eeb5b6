#!lua
-- Bring forward those listeners that are waiting, and have them all follow the log, if one is named.
local function tell(listeners, followed, waiting, channel, log, now)
  local names, woken = redis.call('HKEYS', listeners), 0
  for _, name in ipairs(names) do
    woken = woken + redis.call('ZADD', waiting, 'XX', 'LT', 'CH', now, name)
  end
  if #names > 0 and log ~= '' then
    redis.call('HSETNX', followed, log, '')
  end
  if woken > 0 then
    redis.call('PUBLISH', channel, '')
  end
end

-- What Redis spends on a hash's field, beside its text.
local FIELD_BYTES = 64

-- The bytes that a write is about to add. A deletion gives back only a record's own, as a log
-- would have to be read to be measured.
local function growth(write)
  local command, key, bytes = write[1], write[2], 0
  if command == 'HSET' then
    for place = 3, #write, 2 do
      local old = redis.call('HSTRLEN', key, write[place])
      bytes = bytes + #write[place + 1] - (old > 0 and old or -#write[place] - FIELD_BYTES)
    end
  elseif command == 'RPUSH' then
    for place = 3, #write do
      bytes = bytes + #write[place]
    end
  elseif command == 'DEL' then
    for place = 2, #write do
      if redis.call('TYPE', write[place]).ok == 'hash' then
        bytes = bytes - redis.call('HSTRLEN', write[place], 'data')
        bytes = bytes - redis.call('HSTRLEN', write[place], 'cards')
      end
    end
  end
  return bytes
end

-- Make the writes, and count what they add, with what was on the tabs.
local function write_metered(writes, meters, tabs)
  local bytes = 0
  for key, tab in pairs(tabs) do
    local owed, deposit = tonumber(redis.call('HGET', key, 'tab')) or 0, tab[2]
    if owed + deposit ~= 0 then
      bytes = bytes + owed + deposit
      redis.call('HSET', key, 'tab', 0 - deposit)
    end
  end
  for _, write in ipairs(writes) do
    bytes = bytes + growth(write)
    redis.call(unpack(write))
  end
  for key, window in pairs(meters) do
    redis.call('INCRBY', key, bytes)
    redis.call('PEXPIRE', key, window, 'LT')
  end
end

local function write_on_tabs(writes, tabs)
  for key, tab in pairs(tabs) do
    redis.call('HINCRBY', key, 'tab', tab[1])
  end
  for _, write in ipairs(writes) do
    redis.call(unpack(write))
  end
end

-- For each batch in turn, make every write, if all that the batch presumes still holds.
-- Lua cannot roll back: the script's first line has a full Redis refuse the script whole, and all of a
-- batch's checks come before its first write.
local function commit(writes, news, guards, ceilings, sizes, period, meters, tabs)
  for _, guard in ipairs(guards) do
    if (redis.call('HGET', guard[1], guard[2]) or '') ~= guard[3] then
      return 0
    end
  end
  for key, most in pairs(ceilings) do
    if (tonumber(redis.call('GET', key)) or 0) >= most then
      return 0
    end
  end
  for key, most in pairs(sizes) do
    if redis.call('HLEN', key) >= most then
      return 0
    end
  end
  if period then
    local time = redis.call('TIME')
    local now = time[1] * 1000 + math.floor(time[2] / 1000)
    if now < period[1] or now >= period[2] then
      return 0
    end
  end
  if next(meters) then
    write_metered(writes, meters, tabs)
  else
    write_on_tabs(writes, tabs)
  end
  for _, item in ipairs(news) do
    tell(unpack(item))
  end
  return 1
end

-- A deck leaves twice its size in garbage, which counts towards maxmemory until it is collected.
if #ARGV[1] > 500000 then
  collectgarbage()
end

-- Every key that the batches name is also in KEYS.
local done = {}
for place, batch in ipairs(cmsgpack.unpack(ARGV[1])) do
  done[place] = commit(unpack(batch))
end
return done
