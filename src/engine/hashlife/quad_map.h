/* A temporary map from squares to a few words each, so that a walk meets each distinct one once. */
#ifndef LB_ENGINE_HASHLIFE_QUAD_MAP_H
#define LB_ENGINE_HASHLIFE_QUAD_MAP_H

#include "engine/hashlife/store.h"

/* Zero it, then set the first two fields. Entries are numbered from 0, in order of arrival. */
typedef struct lb_quad_map {
    uint64_t *spare_bytes; /* what it takes is subtracted here, and added back on release */
    size_t value_words;
    uint64_t *entries; /* each is its square, then its value */
    uint32_t *slots;   /* one more than an entry's number */
    size_t count, capacity;
} lb_quad_map;

/* The value of `quad`, zeroed if it is new, and valid until the next call; NULL without memory. */
uint64_t *lb_quad_map_at(lb_quad_map *map, lb_quad quad);

void lb_quad_map_release(lb_quad_map *map);

static inline lb_quad lb_quad_map_key(const lb_quad_map *map, size_t entry) {
    return (lb_quad)map->entries[entry * (map->value_words + 1)];
}

static inline uint64_t *lb_quad_map_value(const lb_quad_map *map, size_t entry) {
    return &map->entries[entry * (map->value_words + 1) + 1];
}

#endif
