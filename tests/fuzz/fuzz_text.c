/* Built once for each text format. FUZZ_PREFIX starts the file, and so picks the parser. */
#include <string.h>

#include "fuzz.h"

#ifndef FUZZ_PREFIX
#define FUZZ_PREFIX ""
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = join(FUZZ_PREFIX, data, size);
    check_file(bytes, strlen(FUZZ_PREFIX) + size);
    free(bytes);
    return 0;
}
