#!/usr/bin/env bash
# Uses Tidemark as a person would, through the command that starts it.
#
#   smoke-test.sh FOLDER COMMAND...
#
# FOLDER     an empty folder to work in
# COMMITS    how many commits to write while a tail runs (50)
# TO_NATIVE  a command that prints a path as the app's system spells it, such as "winepath -w"
# LOG_FILE   where the app keeps its log. If set, the window is opened too.
set -Eeuo pipefail
work=$1
shift
app=("$@")
commits=${COMMITS:-50}
running=()
trap 'kill ${running[@]+"${running[@]}"} 2>/dev/null || true' EXIT

native() { ${TO_NATIVE:-printf %s} "$work/$1"; }
step() { printf '%4ds  %s\n' "$SECONDS" "$1"; }
tidemark() { "${app[@]}" "$@" </dev/null 2>>"$work/stderr"; }
lines() { grep -c . "$@" || true; }

fail() {
  echo "FAILED: $1" >&2
  tail -n 20 "$work"/stderr ${LOG_FILE:+"$LOG_FILE"} >&2
  exit 1
}
trap 'fail "line $LINENO"' ERR

expect() { [ "$2" = "$3" ] || fail "$1 is \"$2\", and should be \"$3\""; }

start() {
  "${app[@]}" "${@:2}" </dev/null >>"$1" 2>>"$work/stderr" &
  started=$!
  running+=("$started")
}

# Waits until a file has so many lines that match, for as long as the process lives and more of them come.
await() {
  local deadline seen=-1 count
  while true; do
    count=$(grep -cs "$3" "$2" || true)
    if [ "${count:-0}" -ge "$4" ]; then return; fi
    if [ "$count" != "$seen" ]; then seen=$count deadline=$((SECONDS + 180)); fi
    if ! kill -0 "$1" 2>/dev/null || [ $SECONDS -gt "$deadline" ]; then fail "$2 never had $4 lines with \"$3\""; fi
    sleep 0.2
  done
}

stop() {
  kill -9 "$1"
  wait "$1" 2>/dev/null || true
}

step "Make the playground"
orders=$(native "orders é")
tidemark playground "$orders" >/dev/null
expect "the number of commits" "$(tidemark history "$orders" --format jsonl | lines)" 6

step "Read changes"
tidemark changes "$orders" --view paired --format jsonl >"$work/paired"
for kind in insert update delete; do grep -q "\"kind\":\"$kind\"" "$work/paired" || fail "no $kind was read"; done
grep -q 'Bluebird Café' "$work/paired" || fail "an accent was lost"

step "Switch the feed"
expect "the feed" "$(tidemark feed "$orders" off --yes)" off

# The commits come from Delta's own writer in another process: a mirror, of a table whose 12 rows come and go.
step "Start a mirror"
log="$work/source/_delta_log"
mkdir -p "$log"
cp "$work/orders é/_delta_log/00000000000000000000.json" "$log"
file=$(sed -n 's/.*"add":{"path":"\([^"]*\)".*/\1/p' "$log"/*.json)
cp "$work/orders é/$file" "$work/source"
size=$(($(wc -c <"$work/source/$file")))
mirror=(tail "$(native source)" --from 0 --max-files 1 --mirror-to "$(native mirror)" --key id --until-caught-up)
tidemark "${mirror[@]}"
expect "the feed" "$(tidemark feed "$(native mirror)" on --yes)" on
first=$(tidemark history "$(native mirror)" --format jsonl | lines)
for version in $(seq 1 "$commits"); do
  action=$([ $((version % 2)) = 1 ] && echo remove || echo add)
  printf '{"%s":{"path":"%s","size":%d,%s}}\n' "$action" "$file" "$size" \
    '"partitionValues":{},"modificationTime":0,"dataChange":true,"extendedFileMetadata":true' >"$log/$(printf %020d "$version").json"
done

step "Tail it while $commits commits are written"
tail=(tail "$(native mirror)" --from "$first" --trigger 100ms --checkpoint "$(native checkpoint)" --format jsonl)
start "$work/tailed" "${tail[@]}"
reader=$started
start /dev/null "${mirror[@]}"
writer=$started
await "$reader" "$work/tailed" . $((commits * 6))

step "Kill the tail, and start it again"
stop "$reader"
start "$work/tailed" "${tail[@]}"
reader=$started
wait "$writer" || fail "the writer failed"
await "$reader" "$work/tailed" "\"_commit_version\":$((first + commits - 1))," 12
stop "$reader"

step "Compare"
tidemark changes "$(native mirror)" --from "$first" --format jsonl | sort >"$work/expected"
expect "the number of changes" "$(lines "$work/expected")" $((commits * 12))
sort -u "$work/tailed" | cmp -s - "$work/expected" || fail "the tail's rows are not the table's"
# Only a batch that the kill cut short may come twice, and the tail says so.
grep -q 'was cut short' "$work/stderr" || expect "the number of rows tailed" "$(lines "$work/tailed")" $((commits * 12))
# A tail gets over a passing fault by itself, and logs it under this name.
if grep -qE 'Trying again|Exception' "$work/stderr" || grep -qs ' ExceptionTranslator ' "${LOG_FILE:-}"; then
  fail "there was a fault on the way"
fi

if [ -n "${LOG_FILE:-}" ]; then
  step "Open the window"
  start /dev/null "$orders"
  await "$started" "$LOG_FILE" 'Opened the window' 1
  await "$started" "$LOG_FILE" 'Spark is ready' 1
  if [ -n "${DISPLAY:-}" ] && command -v xwininfo >/dev/null; then
    LC_ALL=C.UTF-8 xwininfo -root -tree | grep 'orders é – Tidemark' >/dev/null || fail "no window has the table's name"
  fi
  stop "$started"
fi
step Passed
