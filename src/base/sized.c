#include "base/sized.h"

#include <string.h>

#include "base/error.h"

/* Far above any real struct: a larger size is an uninitialised field. */
enum { MAX_STRUCT_SIZE = 4096 };

static lb_status declared_size(const void *theirs, size_t *size, lb_error *error) {
    memcpy(size, theirs, sizeof *size);
    if (*size < sizeof *size || *size > MAX_STRUCT_SIZE)
        return lb_fail(error, LB_ERROR_ARGUMENT, "struct_size must be set to the struct's sizeof");
    return LB_OK;
}

lb_status lb_sized_read(void *ours, size_t our_size, const void *theirs, lb_error *error) {
    memset(ours, 0, our_size);
    if (!theirs) return LB_OK;
    size_t size;
    LB_TRY(declared_size(theirs, &size, error));
    for (size_t i = our_size; i < size; i++)
        if (((const char *)theirs)[i])
            return lb_fail(error, LB_ERROR_UNSUPPORTED, "an option needs a newer liblifebench");
    memcpy(ours, theirs, size < our_size ? size : our_size);
    return LB_OK;
}

lb_status lb_sized_write(void *theirs, const void *ours, size_t our_size, lb_error *error) {
    size_t size;
    LB_TRY(declared_size(theirs, &size, error));
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
    return LB_OK;
}
