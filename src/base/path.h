#ifndef LB_BASE_PATH_H
#define LB_BASE_PATH_H

#include <stdbool.h>
#include <string.h>
#include <strings.h>

/* In any letter case. */
static inline bool lb_path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && strcasecmp(path + length - wanted, ending) == 0;
}

#endif
