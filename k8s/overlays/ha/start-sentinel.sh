#!/bin/sh
# Start a Sentinel with today's settings and password, and what it knew when it last ran.
set -eu
umask 077

if [ -f sentinel.conf ]; then
  known=$(grep -E '^sentinel (myid|monitor|known-[a-z]+|[a-z]+-epoch) ' sentinel.conf)
else
  # The other Sentinels know the primary. In a new installation, it is the first member.
  primary=$(echo "${MEMBERS%%,*}" | tr : ' ')
  for peer in $(echo "$SENTINELS" | tr , ' '); do
    answer=$(timeout 2 redis-cli -h "${peer%:*}" -p "${peer##*:}" \
      sentinel get-master-addr-by-name gamenight 2>/dev/null | paste -s -d ' ' -)
    if echo ",$MEMBERS," | tr : ' ' | grep -qF ",$answer,"; then
      primary=$answer
    fi
  done
  known="sentinel monitor gamenight $primary 2"
fi

cat - "$(dirname "$0")/sentinel.conf" >sentinel.conf.new <<END
$known
port $PORT
requirepass "$REDISCLI_AUTH"
sentinel announce-ip $HOST
sentinel sentinel-pass "$REDISCLI_AUTH"
sentinel auth-pass gamenight "$REDISCLI_AUTH"
END
mv sentinel.conf.new sentinel.conf
exec redis-server sentinel.conf --sentinel
