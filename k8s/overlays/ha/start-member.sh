#!/bin/sh
# Start Redis as the primary or as a replica, whichever the Sentinels say.
set -eu
trap 'exit 0' TERM

ask() {
  address=$1
  shift
  timeout 2 redis-cli -h "${address%:*}" -p "${address##*:}" "$@" 2>/dev/null || true
}

# The member that two Sentinels of the three name, if there is one.
agreed_primary() {
  for sentinel in $(echo "$SENTINELS" | tr , ' '); do
    ask "$sentinel" sentinel get-master-addr-by-name gamenight | paste -s -d : -
  done | grep -E '^[^ ]+:[0-9]+$' | sort | uniq -d
}

# Replicas copy their primary, even one that has come back with an empty volume.
would_erase_replicas() {
  if [ -d appendonlydir ] || [ -f restore.rdb ]; then
    return 1
  fi
  for member in $(echo "$MEMBERS" | tr , ' '); do
    ask "$member" dbsize
  done | grep -q -e '^[1-9]' -e '^LOADING'
}

while :; do
  primary=$(agreed_primary)
  if [ -z "$primary" ]; then
    echo "Waiting for two Sentinels to agree on the primary."
  elif [ "$primary" != "$HOST:$PORT" ]; then
    role="replicaof ${primary%:*} ${primary##*:}"
    break
  elif would_erase_replicas; then
    echo "This primary's volume is empty: waiting for Sentinel to promote a replica."
  else
    role="# the primary"
    break
  fi
  sleep 1
done

# A primary cut off from its replicas stops taking moves that a failover would discard.
exec sh "$(dirname "$0")/start.sh" "$role" "replica-announce-ip $HOST" \
  "min-replicas-to-write 1" "min-replicas-max-lag 3"
