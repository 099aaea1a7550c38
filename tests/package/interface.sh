#!/usr/bin/env bash
# usage: interface.sh SHARED_LIBRARY
# The header stands alone in C99 and C++, and the library exports what exports.txt lists. A name may
# be added to that list, and never removed.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
strict=(-Wall -Wextra -Wpedantic -Werror -fsyntax-only "-I$here/../../include")

echo '#include <lifebench/lifebench.h>' | ${CC:-cc} -x c -std=c99 "${strict[@]}" -
if command -v "${CXX:-c++}" >/dev/null; then
  echo '#include <lifebench/lifebench.h>' | ${CXX:-c++} -x c++ -std=c++11 "${strict[@]}" -
fi

nm -D --defined-only "$1" | awk '{ print $3 }' | LC_ALL=C sort | diff -u "$here/exports.txt" -
readelf -d "$1" | grep 'SONAME.*\[liblifebench\.so\.1\]'
if readelf -d "$1" | grep -iE 'NEEDED.*(mpi|sdl|png|gif|jansson|inih)'; then
  echo "The library links something that only the programs need"
  exit 1
fi
if nm -D --undefined-only "$1" | grep -E ' (abort|exit|_exit|printf|puts|perror|stderr|stdout)(@|$)'; then
  echo "The library may not print or exit"
  exit 1
fi
