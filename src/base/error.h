/* Filling the caller's lb_error. Each macro's value is the status, so `return lb_fail(...)`. */
#ifndef LB_BASE_ERROR_H
#define LB_BASE_ERROR_H

#include <lifebench/lifebench.h>

/* `error` may be NULL. */
__attribute__((format(printf, 5, 6))) void lb_error_set(lb_error *error, lb_status status,
                                                        int64_t line, int64_t column,
                                                        const char *format, ...);

/* Macros, so that static analysis sees which status comes back. */
#define lb_fail_at(error, status, line, column, ...) \
    (lb_error_set(error, status, line, column, __VA_ARGS__), (lb_status)(status))
#define lb_fail(error, status, ...) lb_fail_at(error, status, 0, 0, __VA_ARGS__)
#define lb_fail_memory(error) lb_fail(error, LB_ERROR_MEMORY, "out of memory")

/* Returns early unless `call` succeeds. Only for functions with nothing to release. */
#define LB_TRY(call)                                \
    do {                                            \
        lb_status try_status = (call);              \
        if (try_status != LB_OK) return try_status; \
    } while (0)

#endif
