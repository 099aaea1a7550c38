# shellcheck shell=bash
# Sourced by every stage, from the top of the checkout.
set -euo pipefail
# shellcheck source=scripts/lib/setup.sh
source scripts/lib/setup.sh

clang_needs=(clang=command:clang libomp-dev=package:libomp-dev libclang-rt-dev=package:libclang-rt-dev)
install_missing "${test_needs[@]}" "${clang_needs[@]}" ninja-build=command:ninja git=command:git

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" && return 1; }
}

# configure NAME [CMAKE_OPTION...]: a build in build/ci/NAME, with warnings as errors.
configure() {
  quietly cmake -S "$root" -B "$build/ci/$1" -G Ninja -DLIFEBENCH_WERROR=ON "${@:2}"
}

# compile NAME [TARGET...]
compile() {
  quietly ninja -C "$build/ci/$1" -j "$(nproc)" "${@:2}"
}

# run_tests NAME [CTEST_OPTION...]
run_tests() {
  ctest --test-dir "$build/ci/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}" |
    grep -v -e '^ *Start ' -e ' Passed '
}
