#!/usr/bin/env bash
# usage: example.sh PROGRAM SOURCE MANUAL
# The manual must hold the example's source, and what it prints, each as a whole code block.
set -euo pipefail
manual=$(cat "$3") source=$(cat "$2") output=$("$1")
fence='```'

[[ $manual == *"${fence}c"$'\n'"$source"$'\n'$fence* ]] || { echo "$3 does not show $2" && exit 1; }
[[ $manual == *"${fence}text"$'\n'"$output"$'\n'$fence* ]] || { echo "$3 does not show: $output" && exit 1; }
