#!lua
-- Take what is due in the first set, and put it off, into the second if there is one. What is not
-- replaced meanwhile comes up again.
-- Returns those, and the milliseconds until the first that is left, if any is.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local due = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, name in ipairs(due) do
  if KEYS[2] then
    redis.call('ZREM', KEYS[1], name)
  end
  redis.call('ZADD', KEYS[2] or KEYS[1], now + ARGV[2], name)
end
local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
return {due, first and first - now or false}
