#include <stdlib.h>

#include "cli/command.h"
#include "cli/program.h"

const command *const COMMANDS[] = {
#if __has_include("cli/bench.c")
    &bench_command,
#endif
    &run_command,
#if __has_include("cli/view.c")
    &view_command,
#endif
#if __has_include("cli/analyze.c")
    &analyze_command,
#endif
#if __has_include("cli/census.c")
    &census_command,
#endif
    &verify_command,
#if __has_include("cli/compare.c")
    &compare_command,
#endif
    &info_command,    &patterns_command, &generate_command, NULL,
};

int main(int argc, char **argv) {
    /* hwloc's plug-ins find devices, which placement ignores, and take milliseconds to load. */
    setenv("HWLOC_PLUGINS_PATH", "/nonexistent", 0);
    return run_program(argc, argv);
}
