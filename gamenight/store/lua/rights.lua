#!lua flags=no-writes
-- Those of the commands that this user may not send. Each is given as its words, with spaces between.
local refused = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in command:gmatch('%S+') do
    words[#words + 1] = word
  end
  if not redis.acl_check_cmd(unpack(words)) then
    refused[#refused + 1] = words[1]
  end
end
return refused
