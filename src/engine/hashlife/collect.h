/* Garbage collection: keeps the squares in use and the most promising futures, and slides them to
 * the front of their pools. Every lb_quad outside `roots` is invalid afterwards. */
#ifndef LB_ENGINE_HASHLIFE_COLLECT_H
#define LB_ENGINE_HASHLIFE_COLLECT_H

#include "engine/hashlife/store.h"

/* Keeps and renumbers `roots`, and fills up to `share` (0 to 1) of each pool with nodes whose
 * futures are known. Allocates nothing. */
void lb_store_collect(lb_store *store, lb_quad *roots, size_t root_count, double share);

#endif
