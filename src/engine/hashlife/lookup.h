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

/* A search starts at a bucket's first slot, and goes on through the next buckets until it meets a
 * free slot. With the table at most half full, it rarely leaves the first. */
enum { LB_BUCKET_SLOTS = 4 };

static inline uint32_t *lb_pool_bucket(const lb_pool *pool, uint64_t hash) {
    return pool->slots + LB_BUCKET_SLOTS * ((hash >> 32) * pool->bucket_count >> 32);
}

static inline uint32_t *lb_pool_next_slot(const lb_pool *pool, uint32_t *slot) {
    return slot + 1 == pool->slots + (size_t)LB_BUCKET_SLOTS * pool->bucket_count ? pool->slots
                                                                                  : slot + 1;
}

/* Never 0, so that a free slot matches no tag. */
static inline uint32_t lb_pool_tag(const lb_pool *pool, uint64_t hash) {
    return ((uint32_t)hash | UINT32_C(1) << 31) & ~pool->number_mask;
}

/* The number in the bucket of `hash` that has its tag, or 0. No branch waits for the slots. */
static inline uint32_t lb_pool_guess(const lb_pool *pool, uint64_t hash) {
    const uint32_t *bucket = lb_pool_bucket(pool, hash);
    uint32_t tag = lb_pool_tag(pool, hash), least = UINT32_MAX;
#pragma GCC unroll 4
    for (int i = 0; i < LB_BUCKET_SLOTS; i++)
        least = (bucket[i] ^ tag) < least ? bucket[i] ^ tag : least;
    return least & -(uint32_t)(least <= pool->number_mask);
}

/* Enters a number whose item is not in the table yet. */
static inline void lb_pool_enter(const lb_pool *pool, uint64_t hash, uint32_t number) {
    uint32_t *slot = lb_pool_bucket(pool, hash);
    slot += (slot[0] != 0) + (slot[1] != 0) + (slot[2] != 0);
    while (*slot) slot = lb_pool_next_slot(pool, slot);
    *slot = lb_pool_tag(pool, hash) | number;
}

/* The number of the item that equals `key`, or 0. */
static inline uint32_t lb_pool_find(const lb_pool *pool, uint64_t hash, const void *key,
                                    size_t bytes) {
    uint32_t tag = lb_pool_tag(pool, hash), *slot = lb_pool_bucket(pool, hash);
    for (; *slot; slot = lb_pool_next_slot(pool, slot)) {
        uint32_t number = *slot ^ tag;
        if (number <= pool->number_mask &&
            memcmp((const char *)pool->items + number * bytes, key, bytes) == 0)
            return number;
    }
    return 0;
}

static inline lb_quad lb_find_leaf(lb_pool *pool, const lb_quarter *leaf, uint64_t hash,
                                   lb_quad parity) {
    if (lb_leaf_is_empty(leaf)) return 0;
    uint32_t number = lb_pool_find(pool, hash, leaf, sizeof *leaf);
    if (!number) {
        number = pool->count++;
        ((lb_quarter *)pool->items)[number] = *leaf;
        lb_pool_enter(pool, hash, number);
    }
    return number | LB_QUAD_LEAF | parity;
}

/* Not for the empty branch. */
static inline lb_quad lb_find_branch(lb_pool *pool, const lb_quad children[4], uint64_t hash) {
    if (lb_pool_guess(pool, hash) | lb_pool_bucket(pool, hash)[LB_BUCKET_SLOTS - 1]) {
        lb_quad known = lb_pool_find(pool, hash, children, 4 * sizeof *children);
        if (known) return known;
    }
    lb_quad quad = pool->count;
    pool->count = lb_branch_after(quad);
    memcpy(lb_children(pool->items, quad), children, 4 * sizeof *children);
    *lb_future(pool->items, quad) = LB_QUAD_NONE;
    *lb_uses(pool->items, quad) = 0;
    lb_pool_enter(pool, hash, quad);
    return quad;
}

#endif
