#!/bin/bash
# Usage: progress.sh LOG COMMAND... Shows a build's main steps, and the log's end if it fails.
log=$1
shift
"$@" 2>&1 | tee "$log" | grep --line-buffered -E 'Built target .*(_stand_in|saycan_ros__rosidl_.*_(c|py))$'
if [ "${PIPESTATUS[0]}" -ne 0 ]; then
    tail -n 60 "$log" >&2
    echo "The build failed. All of its output is in $log" >&2
    exit 1
fi
