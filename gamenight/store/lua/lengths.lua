#!lua flags=no-writes
-- The length of each list, as of one instant.
local lengths = {}
for place, key in ipairs(KEYS) do
  lengths[place] = redis.call('LLEN', key)
end
return lengths
