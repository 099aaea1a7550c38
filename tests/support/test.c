#include "support/test.h"

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) fail_test("no memory for %zu items", count);
    return memory;
}

uint64_t random_next(uint64_t *seed) { return lb_mix64(*seed += UINT64_C(0x9e3779b97f4a7c15)); }

int64_t random_between(uint64_t *seed, int64_t low, int64_t high) {
    return low + (int64_t)(random_next(seed) % (uint64_t)(high - low + 1));
}
