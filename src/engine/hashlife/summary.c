/* Population, digest and bounds. Each goes down the tree a level at a time, holding only the
 * distinct squares of two levels, so the cost follows the nodes and not the area. */
#include "base/error.h"
#include "engine/hashlife/hashlife.h"
#include "engine/hashlife/quad_map.h"
#include "pattern/digest.h"

/* ---- Population and digest ---- */

/* A square's value: the sum of the digest weights of its places, then their number, in limbs. */
enum { WEIGHT, COPIES };

static void add_limbs(uint64_t *sum, size_t sum_limbs, const uint64_t *addend, size_t limbs,
                      uint64_t times) {
    lb_u128 carry = 0;
    for (size_t i = 0; i < sum_limbs && (i < limbs || carry); i++, carry >>= 64) {
        carry += sum[i] + (i < limbs ? (lb_u128)addend[i] * times : 0);
        sum[i] = (uint64_t)carry;
    }
}

/* Adds the children of `squares` to `children`. `offsets` are the weights of their corners. */
static bool count_children(const lb_store *store, const lb_quad_map *squares,
                           const uint64_t offsets[4], lb_quad_map *children) {
    for (size_t entry = 0; entry < squares->count; entry++) {
        const lb_quad *quads = lb_store_children(store, lb_quad_map_key(squares, entry));
        const uint64_t *value = lb_quad_map_value(squares, entry);
        for (int i = 0; i < 4; i++) {
            if (!quads[i]) continue;
            uint64_t *sum = lb_quad_map_at(children, quads[i]);
            if (!sum) return false;
            sum[WEIGHT] = lb_digest_add(sum[WEIGHT], lb_digest_mul(value[WEIGHT], offsets[i]));
            add_limbs(sum + COPIES, children->value_words - COPIES, value + COPIES,
                      squares->value_words - COPIES, 1);
        }
    }
    return true;
}

static lb_big total_population(const lb_store *store, const lb_quad_map *leaves) {
    lb_big total = {{0}};
    for (size_t entry = 0; entry < leaves->count; entry++) {
        const lb_quarter *leaf = lb_store_leaf(store, lb_quad_map_key(leaves, entry));
        add_limbs(total.limb, LB_BIG_LIMBS, lb_quad_map_value(leaves, entry) + COPIES,
                  leaves->value_words - COPIES, lb_leaf_population(leaf));
    }
    return total;
}

static uint64_t total_digest(const lb_store *store, const lb_quad_map *leaves) {
    lb_digest_table table;
    lb_digest_table_init(&table);
    uint64_t total = 0;
    for (size_t entry = 0; entry < leaves->count; entry++) {
        const lb_quarter *leaf = lb_store_leaf(store, lb_quad_map_key(leaves, entry));
        uint64_t rows[LB_QUARTER_SIDE];
        for (int y = 0; y < LB_QUARTER_SIDE; y++) rows[y] = leaf->rows[y];
        uint64_t digest = lb_digest_rows(&table, rows, 1, LB_QUARTER_SIDE, 1);
        total =
            lb_digest_add(total, lb_digest_mul(digest, lb_quad_map_value(leaves, entry)[WEIGHT]));
    }
    return total;
}

static bool count_cells(const lb_hashlife *self, unsigned parts, lb_summary *summary) {
    const lb_region *region = &self->region;
    bool digest = parts & LB_SUMMARY_DIGEST;
    uint64_t east[LB_MAX_LEVEL] = {0}, south[LB_MAX_LEVEL] = {0}; /* weights of 2^level cells */
    east[0] = digest ? lb_digest_weight(1, 0) : 0;
    south[0] = digest ? lb_digest_weight(0, 1) : 0;
    for (int level = 1; level < region->level; level++) {
        east[level] = lb_digest_mul(east[level - 1], east[level - 1]);
        south[level] = lb_digest_mul(south[level - 1], south[level - 1]);
    }

    uint64_t spare_bytes = lb_hashlife_spare_bytes(self);
    lb_quad_map squares = {.spare_bytes = &spare_bytes, .value_words = COPIES + 1};
    uint64_t *root = lb_quad_map_at(&squares, region->quad);
    if (!root) return false;
    root[WEIGHT] = digest ? lb_digest_weight_big(&region->x, &region->y) : 0;
    root[COPIES] = 1;
    bool fits = true;
    for (int level = region->level - 1; fits && level >= LB_QUAD_LEAF_LEVEL; level--) {
        size_t limbs = lb_words_for(2 * (region->level - level) + 1);
        lb_quad_map children = {.spare_bytes = &spare_bytes, .value_words = COPIES + limbs};
        uint64_t offsets[4] = {1, east[level], south[level],
                               lb_digest_mul(east[level], south[level])};
        fits = count_children(&self->store, &squares, offsets, &children);
        lb_quad_map_release(&squares);
        squares = children;
    }
    if (fits && parts & LB_SUMMARY_POPULATION)
        summary->population = total_population(&self->store, &squares);
    if (fits && digest) summary->digest = total_digest(&self->store, &squares);
    lb_quad_map_release(&squares);
    return fits;
}

/* ---- Bounds ---- */

typedef struct edge {
    int axis; /* the bit of a child's index that says which half it is in: 1 for x, 2 for y */
    bool far; /* right or bottom */
} edge;

/* Adds the occupied children in one half of each of `squares` to `children`. */
static bool gather_half(const lb_store *store, const lb_quad_map *squares, int axis, bool far,
                        lb_quad_map *children) {
    for (size_t entry = 0; entry < squares->count; entry++) {
        const lb_quad *quads = lb_store_children(store, lb_quad_map_key(squares, entry));
        for (int i = 0; i < 4; i++)
            if ((bool)(i & axis) == far && quads[i] && !lb_quad_map_at(children, quads[i]))
                return false;
    }
    return true;
}

static uint64_t edge_in_leaves(const lb_store *store, const lb_quad_map *leaves, edge side) {
    uint32_t lines = 0;
    for (size_t entry = 0; entry < leaves->count; entry++) {
        const lb_quarter *leaf = lb_store_leaf(store, lb_quad_map_key(leaves, entry));
        for (int y = 0; y < LB_QUARTER_SIDE; y++)
            lines |= side.axis == 1 ? leaf->rows[y] : (uint32_t)(leaf->rows[y] != 0) << y;
    }
    return (uint64_t)(side.far ? 31 - __builtin_clz(lines) : __builtin_ctz(lines));
}

/* How far from the region's corner its outermost occupied line lies: each level gives a bit. */
static bool find_edge(const lb_hashlife *self, edge side, lb_big *offset) {
    uint64_t spare_bytes = lb_hashlife_spare_bytes(self);
    lb_quad_map squares = {.spare_bytes = &spare_bytes};
    bool fits = lb_quad_map_at(&squares, self->region.quad);
    *offset = lb_big_from(0);
    for (int level = self->region.level - 1; fits && level >= LB_QUAD_LEAF_LEVEL; level--) {
        lb_quad_map children = {.spare_bytes = &spare_bytes};
        bool far = side.far;
        fits = gather_half(&self->store, &squares, side.axis, far, &children);
        if (fits && children.count == 0) {
            far = !far;
            fits = gather_half(&self->store, &squares, side.axis, far, &children);
        }
        offset->limb[level / 64] |= (uint64_t)far << level % 64;
        lb_quad_map_release(&squares);
        squares = children;
    }
    if (fits) offset->limb[0] |= edge_in_leaves(&self->store, &squares, side);
    lb_quad_map_release(&squares);
    return fits;
}

static bool find_extent(const lb_hashlife *self, int axis, lb_big *start, lb_big *length) {
    lb_big first, last;
    if (!find_edge(self, (edge){axis, false}, &first) ||
        !find_edge(self, (edge){axis, true}, &last))
        return false;
    *start = lb_big_add(axis == 1 ? self->region.x : self->region.y, first);
    *length = lb_big_add(lb_big_sub(last, first), lb_big_from(1));
    return true;
}

static bool find_bounds(const lb_hashlife *self, lb_big_rect *bounds) {
    *bounds = (lb_big_rect){0};
    return !self->region.quad || (find_extent(self, 1, &bounds->x, &bounds->width) &&
                                  find_extent(self, 2, &bounds->y, &bounds->height));
}

typedef struct request {
    unsigned parts;
    lb_summary *summary;
} request;

static lb_status summarise(lb_hashlife *self, void *context, lb_error *error) {
    const request *asked = context;
    if (asked->parts & (LB_SUMMARY_POPULATION | LB_SUMMARY_DIGEST) &&
        !count_cells(self, asked->parts, asked->summary))
        return lb_fail_memory(error);
    if (asked->parts & LB_SUMMARY_BOUNDS && !find_bounds(self, &asked->summary->bounds))
        return lb_fail_memory(error);
    return LB_OK;
}

lb_status lb_hashlife_summarise(lb_engine *engine, unsigned parts, lb_summary *summary,
                                lb_error *error) {
    request asked = {parts, summary};
    return lb_hashlife_with_room((lb_hashlife *)engine, summarise, &asked, error);
}
