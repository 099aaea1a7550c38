/* Writing a pattern: the format layer's side of lb_universe_save and its two companions. Writers
 * use the cells, generation, rule, topology, name, author and comments, and nothing else. */
#ifndef LB_FORMAT_SAVE_H
#define LB_FORMAT_SAVE_H

#include "pattern/pattern.h"

/* `max_memory` bounds what a writer allocates, in bytes. */
lb_status lb_format_save(const lb_pattern *pattern, const char *path, uint64_t max_memory,
                         lb_error *error);
lb_status lb_format_save_stream(const lb_pattern *pattern, const char *format, FILE *stream,
                                uint64_t max_memory, lb_error *error);
lb_status lb_format_check_save(const lb_topology *topology, const char *path, lb_error *error);

#endif
