#!/bin/sh
# Before Redis starts on the working directory: set aside the end that a power cut has torn off its
# append-only file, and refuse any other damage. The argument is the program redis-check-aof.
# `gamenight serve` runs this too, so it keeps to what BusyBox, macOS and Linux all have.
set -eu
umask 077
export LC_ALL=C

checker=$1
folder=appendonlydir
manifest=$folder/appendonly.aof.manifest
# Redis checks nothing inside a value, and none of ours has so many zeros in a row.
HOLE=$(printf %064d 0 | tr 0 '\001')

size() {
  echo $(($(wc -c <"$1")))
}

# With \001 for each zero, which grep and awk cannot all read.
as_text() {
  tr '\000\001' '\001\002' <"$1"
}

is_snapshot() {
  dd if="$1" bs=6 count=1 2>/dev/null | grep -q -e ^REDIS -e ^VALKEY
}

# Only a short cut past `survey`, which is slow.
is_plainly_whole() {
  "$checker" "$1" >/dev/null 2>&1 && ! as_text "$1" | grep -qF "$HOLE"
}

# Prints how many bytes are whole commands and transactions, then `torn` or `damaged` for the rest.
# Zeros have no line ends, so a torn file has no fault before its last line, which `echo` ends.
survey() {
  { as_text "$1" && echo end; } | awk -v hole="$HOLE" '
    fault { damaged = 1; exit }
    { read += length($0) + 1 }
    index($0, hole) { fault = 1; next }
    wanted {
      wanted -= length($0) + 1
      # A spoilt length can pass off all later commands as one unfinished value.
      if (wanted > 0) { if (/^\*[0-9]+\r$/) swallowed = 1; next }
      if (wanted < 0 || !/\r$/) { fault = 1; next }
      swallowed = 0
      if (words == 1 && $0 == "MULTI\r") transaction = 1
      if (words == 1 && $0 == "EXEC\r") transaction = 0
      if (!--left && !transaction) whole = read
      next
    }
    left && /^\$[0-9]+\r$/ { wanted = substr($0, 2, length($0) - 2) + 2; next }
    !left && /^\*[1-9][0-9]*\r$/ { left = words = substr($0, 2, length($0) - 2) + 0; next }
    { fault = 1 }
    END { printf "%.0f %s\n", whole, (damaged || swallowed) ? "damaged" : "torn" }'
}

# The copy is on the disk before the file is cut.
set_aside() {
  kept=$(mktemp "$1.set-aside-$(date -u +%Y%m%dT%H%M%SZ)-XXXXXX")
  tail -c "+$(($2 + 1))" "$1" >"$kept" || { rm "$kept" && exit 1; }
  sync
  dd if=/dev/null of="$1" bs=1 seek="$2" 2>/dev/null
  echo "$3 Its last $(size "$kept") bytes are set aside in $PWD/$kept." >&2
}

# Consent names the damage, so that it cannot be left on to excuse the next.
require_consent() {
  [ "${REDIS_SET_ASIDE-}" != "$1" ] || return 0
  echo "$PWD/$2 Nothing was changed. Put back a copy of $folder, or start once with" \
    "REDIS_SET_ASIDE=$1 to set aside $3; you can then restore a backup." >&2
  exit 1
}

give_up_all() {
  require_consent "all:$(($(cat "$folder"/* | wc -c)))" "$1 $2." "every game"
  kept=$(mktemp -d "set-aside-$(date -u +%Y%m%dT%H%M%SZ)-XXXXXX")
  mv "$folder" "$kept"
  echo "$1 $2. Every game is set aside in $PWD/$kept." >&2
  exit 0
}

# The files of one type in the manifest, in order: b is the base, and i what was appended to it.
listed() {
  awk -v type="$1" -v folder="$folder" '$1 == "file" && $6 == type { print folder "/" $2 }' "$manifest"
}

# Redis would start empty, and then write over the files that the manifest no longer names.
if [ ! -f "$manifest" ]; then
  for file in "$folder"/*.aof "$folder"/*.rdb; do
    [ ! -s "$file" ] || give_up_all "$manifest" "is missing"
  done
  exit 0
fi
if [ ! -s "$manifest" ] || [ -n "$(as_text "$manifest" | tail -c 1)" ] ||
  as_text "$manifest" | grep -qvE '^(#|file [!-~]+ seq [0-9]+ type [bhi]( [ -~]*)?$)'; then
  give_up_all "$manifest" "is damaged"
fi
for file in $(listed b) $(listed i); do
  [ -f "$file" ] || give_up_all "$file" "is missing"
done
if [ -z "$(listed i)" ]; then
  for file in "$folder"/*.incr.aof; do
    [ ! -s "$file" ] || give_up_all "$manifest" "is cut short"
  done
fi

# A base is whole on the disk before the manifest names it, so no power cut tears it.
for file in $(listed b); do
  if is_snapshot "$file"; then
    if command -v "$checker" >/dev/null && ! "$checker" "$file" >/dev/null 2>&1; then
      give_up_all "$file" "is damaged, or was written by a newer Redis"
    fi
  elif ! is_plainly_whole "$file" && [ "$(survey "$file")" != "$(size "$file") torn" ]; then
    give_up_all "$file" "is damaged"
  fi
done

# shellcheck disable=SC2046
set -- $(listed i)
for file; do
  shift
  if is_plainly_whole "$file"; then continue; fi
  found=$(survey "$file")
  whole=${found% *}
  [ "$whole" -lt "$(size "$file")" ] || continue
  why="$file ended in an unfinished write, as after a power cut."
  if [ "${found#* }" = damaged ] || [ "$(cat /dev/null "$@" | tr -d '\000' | wc -c)" -gt 0 ]; then
    why="$file is damaged after byte $whole, and more data follows."
    require_consent "${file##*/}:$whole" "$why" "every move from there on"
  fi
  # These go first: once this file is cut, nothing would show that they follow a gap.
  for later; do
    [ ! -s "$later" ] || set_aside "$later" 0 "$later follows a gap."
  done
  set_aside "$file" "$whole" "$why"
done
