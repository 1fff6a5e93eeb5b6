#!/bin/sh
# Write a checked snapshot of the running Redis to standard output.
set -eu
snapshot=$(mktemp backup-XXXXXX)
trap 'rm -f "$snapshot"' EXIT
# Through a file: on standard output, redis-cli leaves a replication mark after the data.
redis-cli -p "$PORT" --rdb "$snapshot" >&2
redis-check-rdb "$snapshot" >/dev/null
cat "$snapshot"
