#!/usr/bin/env bash
# Starts the one Kafka node of compose.yaml. Its arguments are the image's own command.
#
# After a crash the controller first runs alone, until it has fenced the dead broker. Otherwise it does so while
# the new broker is ending the transactions that were open. Kafka then drops their markers, as the partitions have
# no leader, and read_committed readers wait for ever. `trlda broker` does the same.
set -euo pipefail

if [[ -e $KAFKA_LOG_DIRS/meta.properties && ! -e $KAFKA_LOG_DIRS/.kafka_cleanshutdown ]]; then
    echo "Kafka did not stop cleanly. Fencing its earlier run."
    log=$(mktemp)
    env -u KAFKA_ADVERTISED_LISTENERS KAFKA_PROCESS_ROLES=controller KAFKA_LISTENERS="${KAFKA_LISTENERS##*,}" \
        KAFKA_BROKER_SESSION_TIMEOUT_MS=500 "$@" >"$log" 2>&1 &
    controller=$!
    trap 'kill $controller; wait; exit 143' TERM INT
    until grep -q "Kafka Server started" "$log"; do
        kill -0 $controller 2>/dev/null || { cat "$log"; exit 1; }
        sleep 0.2
    done
    sleep 2 # Four session timeouts.
    kill $controller
    wait $controller || true
    rm "$log"
fi
exec "$@"
