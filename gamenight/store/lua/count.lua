#!lua flags=allow-oom
-- Count in a window that opens with its first hit. Returns the count and the time left.
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
-- LT also cuts short a window that a step back of the clock has stretched.
redis.call('PEXPIRE', KEYS[1], ARGV[2], 'LT')
return {count, redis.call('PTTL', KEYS[1])}
