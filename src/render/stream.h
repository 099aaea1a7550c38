/* The writers in this folder fill a stream that the caller opens and closes. */
#ifndef RENDER_STREAM_H
#define RENDER_STREAM_H

#include <errno.h>
#include <string.h>

#include "base/error.h"

/* Call straight after writing, while errno still holds the cause. */
static inline lb_status stream_status(FILE *stream, lb_error *error) {
    if (!ferror(stream)) return LB_OK;
    return lb_fail(error, LB_ERROR_WRITE, "cannot write: %s", strerror(errno ? errno : EIO));
}

#endif
