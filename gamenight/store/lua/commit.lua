#!lua
-- For each batch in turn, make every write, if all that the batch presumes still holds.
-- Lua cannot roll back: the first line has a full Redis refuse the script whole, and all of a
-- batch's checks come before its first write.
local function commit(writes, guards, ceilings, sizes, period)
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
  return 1
end

local done = {}
for place, batch in ipairs(cmsgpack.unpack(ARGV[1])) do
  done[place] = commit(unpack(batch))
end
return done
