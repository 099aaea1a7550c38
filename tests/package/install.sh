#!/usr/bin/env bash
# Builds a copy of the project, installs and packages it, deletes the source and build trees, and then
# uses what is left as a stranger would.
set -euo pipefail
root=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
scratch=$(mktemp -d)
trap 'status=$?; ((status == 0)) || tail -n 40 "$scratch/log"; rm -rf "$scratch"' EXIT
cd "$scratch"

mkdir source
git -C "$root" ls-files -z | tar -C "$root" --null -T - -c | tar -C source -x
git -C source init -q -b main
git -C source add -A
git -C source -c user.name=test -c user.email=test@example.invalid commit -qm "A copy"
cp source/docs/examples/count.c .

# consumer FOLDER LANGUAGE FILE CMAKE_LINES [CMAKE_OPTION...]: builds and runs a user's project.
consumer() {
  mkdir "$1"
  cp count.c "$1/$3"
  printf '%s\n' "cmake_minimum_required(VERSION 3.21)" "project(user $2)" "$4" "add_executable(user $3)" \
    "target_link_libraries(user PRIVATE lifebench::lifebench)" >"$1/CMakeLists.txt"
  cmake -S "$1" -B "$1/build" -G Ninja "${@:5}" >>log 2>&1
  cmake --build "$1/build" >>log
  "$1/build/user" | grep -q 116
}

consumer fetching C main.c "include(FetchContent)
FetchContent_Declare(lifebench GIT_REPOSITORY file://$scratch/source GIT_TAG main)
FetchContent_MakeAvailable(lifebench)" -DCMAKE_C_FLAGS=-Og
if grep -iE '^[a-z_0-9]*(cmocka|jansson|inih|png|gif|sdl|mpi_|benchmark)' fetching/build/CMakeCache.txt; then
  echo "FetchContent looked for something that the library does not need"
  exit 1
fi
echo "FetchContent works"

for shared in OFF ON; do
  cmake -S source -B build -G Ninja -DBUILD_SHARED_LIBS=$shared -DLIFEBENCH_TESTS=OFF -DLIFEBENCH_BENCHMARKS=OFF
  cmake --build build
  cmake --install build --prefix "$scratch/shared-$shared"
done >>log
cpack --config build/CPackConfig.cmake -G DEB -B packages >>log
rm -rf source build fetching

for prefix in "$scratch"/shared-{OFF,ON}; do
  find_it="find_package(lifebench 1.0 REQUIRED)"
  consumer "$prefix-c" C main.c "$find_it" "-DCMAKE_PREFIX_PATH=$prefix"
  consumer "$prefix-c++" CXX main.cc "$find_it" "-DCMAKE_PREFIX_PATH=$prefix"
  libraries=$(dirname "$(find "$prefix" -name pkgconfig)")
  read -ra flags < <(PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --cflags --libs lifebench)
  cc count.c "${flags[@]}" -o by-pkg-config
  LD_LIBRARY_PATH=$libraries ./by-pkg-config | grep -q 116
done
echo "find_package and pkg-config work, static and shared"

for package in lifebench liblifebench1 liblifebench-dev; do dpkg -x packages/"$package"_*.deb unpacked; done
dpkg-deb -f packages/lifebench_*.deb Depends | grep -q libhwloc
unpacked/usr/bin/lifebench run acorn --generations 5206 | grep -q 'population *633'
test -e unpacked/usr/include/lifebench/lifebench.h
echo "The Debian packages work"

share="shared-OFF/share"
test -z "$(groff -man -ww -z $share/man/man1/lifebench.1 2>&1)"
zsh -n $share/zsh/site-functions/_lifebench
bash -c "source $share/bash-completion/completions/lifebench
  COMP_WORDS=(lifebench run --border refl) COMP_CWORD=3; _lifebench; echo \${COMPREPLY[*]}" | grep -qx reflective
shared-OFF/bin/lifebench --size 16384 --threads 16
