#!/bin/sh
# Prints one JSON line per peer. Loopback only. Usage: ./run.sh [bgio] [colyseus]
# Knobs (environment): TABLES WARM_S MEASURE_S SOLO_MOVES SOLO_S. The first run installs the packages.
set -eu
cd "$(dirname "$0")"
[ -d node_modules ] || npm ci --no-audit --no-fund --loglevel=error >&2
unset FLATFILE_DIR COLYSEUS_CLOUD COLYSEUS_LATENCY DEBUG
[ $# -gt 0 ] || set -- bgio colyseus
for peer; do NODE_ENV=production node drive.mjs "$peer"; done
