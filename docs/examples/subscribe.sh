#!/bin/sh
# Print each summary as a line of JSON: sh subscribe.sh [HOST:PORT] [more kcat flags, such as -e]
case "${1:--}" in -*) set -- 127.0.0.1:9092 "$@" ;; esac
# Without read_committed you would also read summaries whose transaction was aborted.
# If you keep the output, drop from it whatever quotes or names a post in a later record's "retracted".
exec kcat -C -q -u -t "${TRLDA_SUMMARIES_TOPIC:-summaries}" -o beginning -X isolation.level=read_committed -b "$@"
