/* Public structs that start with their own size, so that old and new callers both work. */
#ifndef LB_BASE_SIZED_H
#define LB_BASE_SIZED_H

#include <lifebench/lifebench.h>

/* Copies the caller's options (NULL for defaults) into ours; fields that it lacks are zero, and
 * fields that we lack must be. */
lb_status lb_sized_read(void *ours, size_t our_size, const void *theirs, lb_error *error);

/* Copies as much of our result as the caller's struct holds, and zeroes the rest of it. */
lb_status lb_sized_write(void *theirs, const void *ours, size_t our_size, lb_error *error);

#endif
