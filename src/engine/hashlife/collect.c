#include "engine/hashlife/collect.h"

#include <string.h>

/* The hash tables have to be rebuilt anyway, so meanwhile slot n serves node n: first as its mark,
 * then as its new number. */
typedef struct collector {
    lb_store *store;
    uint32_t leaves_kept, branches_kept, leaf_quota, branch_quota;
} collector;

static void keep(collector *self, lb_quad quad) {
    lb_store *store = self->store;
    if (quad & LB_QUAD_LEAF) {
        uint32_t *mark = &store->leaves.slots[quad & LB_QUAD_NUMBER];
        self->leaves_kept += !*mark;
        *mark = 1;
    } else if (quad && !store->branches.slots[quad]) {
        store->branches.slots[quad] = 1;
        self->branches_kept++;
        for (int i = 0; i < 4; i++) keep(self, lb_store_branch(store, quad)->children[i]);
    }
}

static bool has_quota(const collector *self) {
    return self->leaves_kept < self->leaf_quota && self->branches_kept < self->branch_quota;
}

static void keep_with_futures(collector *self, lb_quad quad) {
    keep(self, quad);
    if (quad & LB_QUAD_LEAF) return;
    const lb_branch *branch = lb_store_branch(self->store, quad);
    if (branch->future != LB_QUAD_NONE) keep(self, branch->future);
    if (branch->stride_tag) keep(self, branch->near_future);
}

/* Newest first. */
static void fill_quota(collector *self, bool only_reused) {
    for (lb_quad quad = self->store->branches.count - 1; quad > 0 && has_quota(self); quad--)
        if (!only_reused || lb_store_branch(self->store, quad)->reused)
            keep_with_futures(self, quad);
}

static void assign_numbers(lb_pool *pool) {
    uint32_t next = 1;
    for (uint32_t i = 1; i < pool->count; i++) {
        uint32_t mark = pool->slots[i];
        pool->slots[i] = mark ? next : 0;
        next += mark;
    }
}

/* LB_QUAD_NONE for a square that is not kept. */
static lb_quad renumber(const lb_store *store, lb_quad quad) {
    if (quad == 0 || quad == LB_QUAD_NONE) return quad;
    const lb_pool *pool = quad & LB_QUAD_LEAF ? &store->leaves : &store->branches;
    uint32_t number = pool->slots[quad & LB_QUAD_NUMBER];
    return number ? number | (quad & ~LB_QUAD_NUMBER) : LB_QUAD_NONE;
}

static void slide_branches(lb_store *store) {
    for (lb_quad quad = 1; quad < store->branches.count; quad++) {
        if (!store->branches.slots[quad]) continue;
        lb_branch branch = *lb_store_branch(store, quad);
        for (int i = 0; i < 4; i++) branch.children[i] = renumber(store, branch.children[i]);
        branch.future = renumber(store, branch.future);
        if (branch.stride_tag) branch.near_future = renumber(store, branch.near_future);
        if (branch.near_future == LB_QUAD_NONE) branch.stride_tag = 0;
        branch.reused = false;
        *lb_store_branch(store, store->branches.slots[quad]) = branch;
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
                      .branch_quota = (uint32_t)(share * branches->capacity)};
    memset(leaves->slots, 0, leaves->count * sizeof *leaves->slots);
    memset(branches->slots, 0, branches->count * sizeof *branches->slots);
    keep(&self, *root);
    for (size_t i = 0; i < working_count; i++) keep_with_futures(&self, working[i]);
    fill_quota(&self, true);
    fill_quota(&self, false);

    assign_numbers(leaves);
    assign_numbers(branches);
    *root = renumber(store, *root);
    for (size_t i = 0; i < working_count; i++) working[i] = renumber(store, working[i]);
    slide_branches(store);
    slide_leaves(leaves);
    leaves->count = self.leaves_kept + 1;
    branches->count = self.branches_kept + 1;
    lb_store_rehash(store);
}
