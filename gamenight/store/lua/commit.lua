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

-- For each batch in turn, make every write, if all that the batch presumes still holds.
-- Lua cannot roll back: the script's first line has a full Redis refuse the script whole, and all of a
-- batch's checks come before its first write.
local function commit(writes, news, guards, ceilings, sizes, period)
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
  for _, write in ipairs(writes) do
    redis.call(unpack(write))
  end
  for _, item in ipairs(news) do
    tell(unpack(item))
  end
  return 1
end

local done = {}
for place, batch in ipairs(cmsgpack.unpack(ARGV[1])) do
  done[place] = commit(unpack(batch))
end
return done
