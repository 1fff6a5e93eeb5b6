#!lua flags=allow-oom
-- Count in a window that opens with its first hit. Returns the count and the time left.
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'NX')
return {count, redis.call('PTTL', KEYS[1])}
