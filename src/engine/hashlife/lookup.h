/* Finding a node by its content. The caller has made room for a new one. */
#ifndef LB_ENGINE_HASHLIFE_LOOKUP_H
#define LB_ENGINE_HASHLIFE_LOOKUP_H

#include <string.h>

#include "engine/hashlife/store.h"

/* Multiplies two words, each offset by a key that suits its place, and folds the product. */
static inline uint64_t lb_hash_pair(const void *pair, uint64_t place) {
    uint64_t words[2];
    memcpy(words, pair, sizeof words);
    lb_u128 product =
        (lb_u128)(words[0] ^ lb_mix64(2 * place + 1)) * (words[1] ^ lb_mix64(2 * place + 2));
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

static inline uint64_t lb_hash_branch(const lb_quad children[4]) {
    return lb_hash_pair(children, 0);
}

static inline uint64_t lb_hash_leaf(const lb_quarter *leaf) {
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < LB_QUARTER_SIDE / 4; i++) sum += lb_hash_pair(&leaf->rows[4 * i], i);
    return lb_mix64(sum);
}

static inline bool lb_leaf_is_empty(const lb_quarter *leaf) {
    uint32_t any = 0;
    for (size_t y = 0; y < LB_QUARTER_SIDE; y++) any |= leaf->rows[y];
    return !any;
}

static inline bool lb_blocks_differ(const lb_quad a[4], const lb_quad b[4]) {
    uint64_t left[2], right[2];
    memcpy(left, a, sizeof left);
    memcpy(right, b, sizeof right);
    return (left[0] ^ right[0]) | (left[1] ^ right[1]);
}

static inline uint32_t lb_pool_home(const lb_pool *pool, uint64_t hash) {
    return (uint32_t)((hash >> 32) * pool->slot_count >> 32);
}

static inline uint32_t lb_pool_next_slot(const lb_pool *pool, uint32_t slot) {
    return slot + 1 == pool->slot_count ? 0 : slot + 1;
}

static inline uint32_t lb_pool_tag(const lb_pool *pool, uint64_t hash) {
    return (uint32_t)hash & ~pool->number_mask;
}

static inline void lb_pool_prefetch(const lb_pool *pool, uint64_t hash) {
    __builtin_prefetch(&pool->slots[lb_pool_home(pool, hash)]);
}

/* The number of the item that starts with `key`. If there is none, it is pool->count, and has been
 * entered in the table for the caller to fill in. */
static inline uint32_t lb_pool_find(lb_pool *pool, uint64_t hash, const void *key, size_t key_bytes,
                                    size_t item_bytes) {
    uint32_t tag = lb_pool_tag(pool, hash), slot = lb_pool_home(pool, hash);
    for (; pool->slots[slot]; slot = lb_pool_next_slot(pool, slot)) {
        uint32_t number = pool->slots[slot] ^ tag;
        if (number <= pool->number_mask &&
            memcmp((const char *)pool->items + number * item_bytes, key, key_bytes) == 0)
            return number;
    }
    pool->slots[slot] = tag | pool->count;
    return pool->count;
}

static inline lb_quad lb_find_leaf(lb_store *store, const lb_quarter *leaf, uint64_t hash,
                                   lb_quad parity) {
    if (lb_leaf_is_empty(leaf)) return 0;
    lb_pool *pool = &store->leaves;
    uint32_t number = lb_pool_find(pool, hash, leaf, sizeof *leaf, sizeof *leaf);
    if (number == pool->count) ((lb_quarter *)pool->items)[pool->count++] = *leaf;
    return number | LB_QUAD_LEAF | parity;
}

static inline lb_quad lb_find_branch(lb_store *store, const lb_quad children[4], uint64_t hash) {
    if (!(children[0] | children[1] | children[2] | children[3])) return 0;
    lb_pool *pool = &store->branches;
    lb_quad quad = lb_pool_find(pool, hash, children, 4 * sizeof *children, sizeof(lb_branch));
    if (quad == pool->count) {
        lb_branch *branch = lb_store_branch(store, pool->count++);
        *branch = (lb_branch){.future = LB_QUAD_NONE};
        memcpy(branch->children, children, sizeof branch->children);
    }
    return quad;
}

#endif
