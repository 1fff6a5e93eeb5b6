#!/bin/sh
# Ready once the data is loaded and, on a replica, has been copied from the primary.
info=$(redis-cli -p "$PORT" info persistence replication)
echo "$info" | grep -q '^loading:0' &&
  echo "$info" | grep -q -e '^role:master' -e '^master_link_status:up'
