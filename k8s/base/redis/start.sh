#!/bin/sh
# Start Redis on the data in the working directory. Each argument is one more line of redis.conf.
set -eu
umask 077

# The password goes into REDIS_URL and redis.conf as it is.
case "${REDISCLI_AUTH-unset}" in
  "" | *[!A-Za-z0-9_.~-]*)
    echo "redis-password must be letters, digits or any of _ . ~ -: try openssl rand -hex 24." >&2
    exit 1
    ;;
esac

# A Redis that appends ignores dump.rdb, so a backup has to become the append-only file.
if [ -f restore.rdb ]; then
  if redis-check-rdb restore.rdb >/dev/null 2>&1; then
    if [ -d appendonlydir ]; then
      mv appendonlydir "$(mktemp -d "before-restore-$(date -u +%Y%m%dT%H%M%SZ)-XXXXXX")"
    fi
    mv restore.rdb appendonly.aof
    echo "Restoring restore.rdb. Any data that it replaces is kept in before-restore-*."
  else
    mv restore.rdb restore.rdb.damaged
    echo "restore.rdb is not a whole backup, so it was not restored. The data is unchanged." >&2
  fi
fi

sh "$(dirname "$0")/mend.sh" redis-check-aof

config="${TMPDIR:-/tmp}/redis.conf"
{
  cat "$(dirname "$0")/redis.conf"
  echo
  echo "port $PORT"
  if [ -n "${REDISCLI_AUTH-}" ]; then
    echo "requirepass $REDISCLI_AUTH"
    echo "masterauth $REDISCLI_AUTH"
  fi
  printf '%s\n' "$@"
} >"$config"
exec redis-server "$config"
