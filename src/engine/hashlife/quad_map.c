#include "engine/hashlife/quad_map.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16, SLOTS_PER_ENTRY = 2 };

static size_t entry_bytes(const lb_quad_map *map) {
    return (map->value_words + 1) * sizeof *map->entries;
}

static size_t bytes_for(const lb_quad_map *map, size_t capacity) {
    return capacity * (entry_bytes(map) + SLOTS_PER_ENTRY * sizeof *map->slots);
}

/* The slot that holds `quad`, or else the free one that will. */
static uint32_t *find_slot(const lb_quad_map *map, lb_quad quad) {
    size_t mask = SLOTS_PER_ENTRY * map->capacity - 1;
    size_t slot = (size_t)(quad * UINT64_C(0x9e3779b97f4a7c15) >> 32) & mask;
    while (map->slots[slot] && lb_quad_map_key(map, map->slots[slot] - 1) != quad)
        slot = (slot + 1) & mask;
    return &map->slots[slot];
}

static bool grow(lb_quad_map *map) {
    size_t capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    size_t more_bytes = bytes_for(map, capacity - map->capacity);
    if (more_bytes > *map->spare_bytes) return false;
    uint64_t *entries = realloc(map->entries, bytes_for(map, capacity));
    if (!entries) return false;
    *map->spare_bytes -= more_bytes;
    map->entries = entries;
    map->capacity = capacity;
    map->slots = (uint32_t *)(entries + capacity * (map->value_words + 1));
    memset(map->slots, 0, SLOTS_PER_ENTRY * capacity * sizeof *map->slots);
    for (uint32_t i = 0; i < map->count; i++) *find_slot(map, lb_quad_map_key(map, i)) = i + 1;
    return true;
}

uint64_t *lb_quad_map_at(lb_quad_map *map, lb_quad quad) {
    if (map->count == map->capacity && !grow(map)) return NULL;
    uint32_t *slot = find_slot(map, quad);
    if (!*slot) {
        uint64_t *entry = lb_quad_map_value(map, map->count) - 1;
        memset(entry, 0, entry_bytes(map));
        *entry = quad;
        *slot = (uint32_t)++map->count;
    }
    return lb_quad_map_value(map, *slot - 1);
}

void lb_quad_map_release(lb_quad_map *map) {
    *map->spare_bytes += bytes_for(map, map->capacity);
    free(map->entries);
}
