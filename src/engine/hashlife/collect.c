#include "engine/hashlife/collect.h"

#include <string.h>

/* The hash tables have to be rebuilt anyway, so meanwhile slot n serves node n: first as its mark,
 * then as its new number. */
typedef struct collector {
    lb_store *store;
    uint32_t leaves_kept, branches_kept, leaf_quota, branch_quota;
} collector;

/* How many of a branch's children are squares: only the first, in a request. */
static int squares_among(const lb_quad children[4]) { return children[1] == LB_QUAD_NONE ? 1 : 4; }

static void keep(collector *self, lb_quad quad) {
    lb_store *store = self->store;
    if (quad & LB_QUAD_LEAF) {
        uint32_t *mark = &store->leaves.slots[quad & LB_QUAD_NUMBER];
        self->leaves_kept += !*mark;
        *mark = 1;
    } else if (quad && !store->branches.slots[quad]) {
        store->branches.slots[quad] = 1;
        self->branches_kept++;
        const lb_quad *children = lb_store_children(store, quad);
        for (int i = 0; i < squares_among(children); i++) keep(self, children[i]);
    }
}

static bool has_quota(const collector *self) {
    return self->leaves_kept < self->leaf_quota && self->branches_kept < self->branch_quota;
}

static void keep_with_future(collector *self, lb_quad quad) {
    keep(self, quad);
    if (quad & LB_QUAD_LEAF) return;
    lb_quad future = *lb_future(self->store->branches.items, quad);
    if (future < LB_QUAD_QUEUED) keep(self, future);
}

static bool has_leaves(const lb_quad children[4]) {
    return squares_among(children) == 4 &&
           (children[0] | children[1] | children[2] | children[3]) & LB_QUAD_LEAF;
}

/* Oldest first, which favours the small squares that everything later is made of. */
static void keep_used(collector *self, int least_uses, bool base_cases) {
    const lb_pool *pool = &self->store->branches;
    for (lb_quad quad = 1; quad < pool->count && has_quota(self); quad = lb_branch_after(quad))
        if (*lb_uses(pool->items, quad) >= least_uses &&
            has_leaves(lb_children(pool->items, quad)) == base_cases)
            keep_with_future(self, quad);
}

static void keep_newest(collector *self) {
    for (lb_quad quad = self->store->branches.count - 1; quad > 0 && has_quota(self); quad--)
        if (quad % 4 != 3) keep_with_future(self, quad);
}

/* Futures that were used often and lately come first. Base cases are quick to redo and large to
 * keep, so they follow; and what has not been used yet gets only a little room. */
static void fill_quota(collector *self) {
    static const int LEAST_USES[] = {LB_USED_LATELY | LB_USED_LATELY >> 1, LB_USED_LATELY,
                                     LB_USED_LATELY >> 1, 1};
    for (size_t i = 0; i < LB_COUNT(LEAST_USES); i++) keep_used(self, LEAST_USES[i], false);
    keep_used(self, LB_USED_LATELY, true);
    self->leaf_quota /= 2;
    self->branch_quota /= 2;
    keep_newest(self);
}

/* Turns marks into new numbers, and returns the first that is free. */
static uint32_t assign_numbers(const lb_pool *pool) {
    uint32_t next = 1;
    for (uint32_t i = 1; i < pool->count; i++) {
        uint32_t mark = pool->slots[i];
        pool->slots[i] = mark * next;
        next += mark * (pool->holds_leaves ? 1 : lb_branch_after(next) - next);
    }
    return next;
}

/* LB_QUAD_NONE for a square that is not kept. */
static lb_quad renumber(const lb_store *store, lb_quad quad) {
    if (quad == 0 || quad >= LB_QUAD_QUEUED) return quad;
    const lb_pool *pool = quad & LB_QUAD_LEAF ? &store->leaves : &store->branches;
    uint32_t number = pool->slots[quad & LB_QUAD_NUMBER];
    return number ? number | (quad & ~LB_QUAD_NUMBER) : LB_QUAD_NONE;
}

static void slide_branches(const lb_store *store) {
    lb_branch_line *lines = store->branches.items;
    for (lb_quad from = 1; from < store->branches.count; from++) {
        lb_quad to = store->branches.slots[from];
        if (!to) continue;
        lb_quad *children =
            memmove(lb_children(lines, to), lb_children(lines, from), sizeof(lb_quad[4]));
        for (int i = squares_among(children) - 1; i >= 0; i--)
            children[i] = renumber(store, children[i]);
        *lb_future(lines, to) = renumber(store, *lb_future(lines, from));
        *lb_uses(lines, to) = *lb_uses(lines, from) >> 1;
    }
}

static void slide_leaves(lb_pool *pool) {
    lb_quarter *leaves = pool->items;
    for (uint32_t i = 1; i < pool->count; i++)
        if (pool->slots[i] && pool->slots[i] != i) leaves[pool->slots[i]] = leaves[i];
}

void lb_store_collect(lb_store *store, lb_quad *root, lb_quad *working, size_t working_count,
                      double share) {
    lb_pool *leaves = &store->leaves, *branches = &store->branches;
    collector self = {.store = store,
                      .leaf_quota = (uint32_t)(share * leaves->capacity),
                      .branch_quota = (uint32_t)(share * branches->capacity * 3 / 4)};
    memset(leaves->slots, 0, leaves->count * sizeof *leaves->slots);
    memset(branches->slots, 0, branches->count * sizeof *branches->slots);
    keep(&self, *root);
    for (size_t i = 0; i < working_count; i++) keep_with_future(&self, working[i]);
    fill_quota(&self);

    uint32_t leaf_count = assign_numbers(leaves), branch_count = assign_numbers(branches);
    *root = renumber(store, *root);
    for (size_t i = 0; i < working_count; i++) working[i] = renumber(store, working[i]);
    slide_branches(store);
    slide_leaves(leaves);
    leaves->count = leaf_count;
    branches->count = branch_count;
    lb_store_rehash(store);
}
