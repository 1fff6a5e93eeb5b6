#!lua
-- An API process is serving. The first beat after a long silence records that gap.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.call('HGET', KEYS[1], 'beat'))
if last and now - last > tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'gap_from', last, 'gap_to', now)
end
redis.call('HSET', KEYS[1], 'beat', now)
return now
