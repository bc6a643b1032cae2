#!/bin/sh
# macOS and Linux: a double click opens the teacher's home.
exec python3 "$(dirname "$0")/start.py" --teacher "$@"
