#!lua
-- Make every write, if every guarded record still has the revision that was read.
-- Lua cannot roll back: the first line has a full Redis refuse the script whole, and all the
-- checks come before the first write.
local batch = cmsgpack.unpack(ARGV[1])
for key, revision in pairs(batch[1]) do
  if (redis.call('HGET', key, 'revision') or '') ~= revision then
    return 0
  end
end
for _, write in ipairs(batch[2]) do
  redis.call(unpack(write))
end
return 1
