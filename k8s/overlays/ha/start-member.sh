#!/bin/sh
# Start Redis as the primary or as a replica, whichever the Sentinels say.
set -eu
trap 'exit 0' TERM

# Longer than the Sentinels take to miss a primary and begin a failover.
FAILOVER_SECONDS=5
# How long a replica that starts before the primary holds back, so as not to be promoted.
: "${WAIT_FOR_PRIMARY_SECONDS:=30}"

# Send a command to each address in a list. Each answer is one line.
ask() {
  addresses=$1
  shift
  for address in $(echo "$addresses" | tr , ' '); do
    timeout 2 redis-cli -h "${address%:*}" -p "${address##*:}" "$@" 2>/dev/null | paste -s -d : -
  done
}

# The member that two Sentinels of the three name, if there is one.
agreed_primary() {
  echo "$opinions" | grep '^name:gamenight:ip:[^:]*:port:' | cut -d : -f 4,6 | sort | uniq -d
}

# Whether the Sentinels know a member that they could promote.
could_fail_over() {
  echo "$opinions" | grep -q ':num-slaves:[1-9]'
}

primary_answers() {
  [ "$(ask "$primary" ping)" = PONG ]
}

# An empty member may be or become the primary, and the others would then copy it.
could_erase_others() {
  if [ -d appendonlydir ] || [ -f restore.rdb ] || primary_answers; then
    return 1
  fi
  could_fail_over || ask "$MEMBERS" dbsize | grep -q -e '^[1-9]' -e '^LOADING'
}

waited=0
while :; do
  # Asked once a round, so that all that follows is judged on the same answers.
  opinions=$(ask "$SENTINELS" sentinel master gamenight)
  primary=$(agreed_primary)
  if [ -z "$primary" ]; then
    echo "Waiting for two Sentinels to agree on the primary."
  elif could_erase_others; then
    echo "This volume is empty: waiting for a primary to copy, or for restore.rdb."
  elif [ "$primary" != "$HOST:$PORT" ]; then
    if primary_answers || ! could_fail_over || [ "$waited" -ge "$WAIT_FOR_PRIMARY_SECONDS" ]; then
      role="replicaof ${primary%:*} ${primary##*:}"
      break
    fi
    # Only the primary's disk is sure to hold every move.
    echo "Waiting for the primary to return."
    waited=$((waited + 1))
  elif echo "$opinions" | grep -q failover_in_progress ||
    { could_fail_over && [ "$waited" -lt "$FAILOVER_SECONDS" ]; }; then
    # The Sentinels name the old primary until its failover ends, and then discard its moves.
    echo "Waiting in case a failover is under way."
    waited=$((waited + 1))
  else
    role="# the primary"
    break
  fi
  sleep 1
done

# A primary cut off from its replicas stops taking moves that a failover would discard.
exec sh "$(dirname "$0")/start.sh" "$role" "replica-announce-ip $HOST" \
  "min-replicas-to-write 1" "min-replicas-max-lag 3"
