/* Settings files, and through them every option's value. */
#include <sys/mman.h>
#include <unistd.h>

#include "cli/options/options.h"
#include "fuzz.h"

static const command TAKES_ALL = {.name = "fuzz", .options = UINT64_MAX};

const command *const COMMANDS[] = {&TAKES_ALL, NULL};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char section[] = "[settings]\n";
    char path[64];
    int file = memfd_create("settings", 0);
    /* Half of the inputs start inside the section, and half have to find it. */
    size_t prefix = size % 2 ? sizeof section - 1 : 0;
    REQUIRE(write(file, section, prefix) >= 0 && write(file, data, size) >= 0);
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    settings asked = {0};
    REQUIRE(read_settings_file(path, &TAKES_ALL, &asked) != EXIT_FAILED);
    release_settings(&asked);
    close(file);
    return 0;
}
