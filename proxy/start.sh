#!/bin/sh
# Start nginx on nginx.conf, under the path of GAMENIGHT_PUBLIC_URL if it has one.
set -eu
base=$(echo "${GAMENIGHT_PUBLIC_URL-}" | sed -E 's|^https?://[^/]*||; s|/+$||')
case "$base" in
  [!/]* | *[!A-Za-z0-9_.~/-]*)
    echo "GAMENIGHT_PUBLIC_URL must be an address such as https://example.org/games." >&2
    exit 1
    ;;
esac

run="${TMPDIR:-/tmp}"
sed -e "s|@BASE@|$base|" -e "s|@LISTEN@|$LISTEN|" -e "s|@OUTER_PROXY@|$OUTER_PROXY|" \
  -e "s|@API@|$API|" -e "s|@DASHBOARD@|$DASHBOARD|" \
  "$(dirname "$0")/nginx.conf" >"$run/nginx.conf"
exec nginx -e stderr -p "$run" -c "$run/nginx.conf"
