#!lua
-- Take the due deadlines, and put them off. One that is not replaced meanwhile comes up again.
-- Returns them, and the milliseconds until the first that is left, if any is.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local due = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, ARGV[1])
for _, session in ipairs(due) do
  redis.call('ZADD', KEYS[1], now + ARGV[2], session)
end
local first = redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]
return {due, first and first - now or false}
