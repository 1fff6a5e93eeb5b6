#!lua
-- An API process is serving. The first beat after a long silence records that gap.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local last = tonumber(redis.call('HGET', KEYS[1], 'beat')) or now
if now - last > tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'gap_from', last, 'gap_to', now)
elseif last - now > tonumber(ARGV[2]) then
  -- The clock has stepped back. No outage lies ahead, and all that is scheduled in the other keys
  -- falls due, for a worker to put right.
  if (tonumber(redis.call('HGET', KEYS[1], 'gap_to')) or 0) > now then
    redis.call('HSET', KEYS[1], 'gap_to', now)
  end
  for place = 2, #KEYS do
    for _, name in ipairs(redis.call('ZRANGE', KEYS[place], now, '+inf', 'BYSCORE')) do
      redis.call('ZADD', KEYS[place], now, name)
    end
  end
end
redis.call('HSET', KEYS[1], 'beat', now)
return now
