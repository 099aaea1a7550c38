#include "engine/hashlife/future.h"

#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/units.h"

#define INLINE static inline __attribute__((always_inline))
/* Keeps a function's locals out of the frames of a recursion that may be a thousand deep. */
#define APART __attribute__((noinline))

enum { SQUARE_LEVEL = LB_QUAD_LEAF_LEVEL + 1, FIRST_PARTS = 9, SECOND_PARTS = 4 };

/* A level takes at most so many nodes at once, and this part of the stack that is left. */
enum { MAX_NODES = 1024, STACK_SHARE = 8, MEMORY_PER_NODE = 1 << 16, LOOK_AHEAD = 8 };

enum { FUTURES_PER_POLL = 128 };
#define REPORT_SECONDS 0.002

/* After every so many collections, a job that would need this many more is given up. */
enum { THRASHING_WINDOW = 256, THRASHING_COLLECTIONS = 1 << 24 };

/* How full a collection may leave the store. Recomputing costs more than collecting again. */
#define KEPT_SHARE 0.75

typedef enum reach { NOW, NEAR, FAR } reach;

/* A piece of work's place in the step, as fractions of it. */
typedef struct share {
    double start, size;
} share;

typedef struct walk {
    lb_hashlife *self;
    lb_step *step;
    int still_level; /* up to here, the step's length leaves the near future no generation */
    bool short_stride;
    double fraction; /* of the step that is done */
    lb_status status;
    lb_error *error;
    lb_batch batch;
} walk;

/* ---- Progress and room ---- */

static bool is_cancelled(walk *w) {
    lb_step *step = w->step;
    if (!step->progress.report || step->futures < step->next_poll) return false;
    step->next_poll = step->futures + FUTURES_PER_POLL;
    double now = lb_seconds();
    if (now < step->last_report + REPORT_SECONDS) return false;
    step->last_report = now;
    double length = lb_big_to_double(step->generations);
    double total = step->generations_before + length + step->generations_after;
    double done = step->generations_before + w->fraction * length;
    step->fraction = fmin(1, fmax(step->fraction, done / total));
    if (!lb_progress_cancels(step->progress, step->fraction)) return false;
    w->status = lb_fail(w->error, LB_CANCELLED, "cancelled");
    return true;
}

static bool is_thrashing(walk *w) {
    lb_hashlife *self = w->self;
    if (++self->collections % THRASHING_WINDOW) return false;
    double in_step = w->fraction * lb_big_to_double(w->step->generations),
           gained = self->recent_generations + in_step;
    double left = lb_big_to_double(w->step->generations) - in_step + w->step->generations_after;
    self->recent_generations = -in_step;
    if (left / THRASHING_COLLECTIONS <= gained / THRASHING_WINDOW) return false;
    w->status = lb_fail(w->error, LB_ERROR_MEMORY,
                        "out of memory: HashLife has to forget its work too often ever to finish "
                        "(the memory limit is %s)",
                        lb_label_bytes((double)self->max_memory).text);
    return true;
}

static APART bool find_room(walk *w, uint32_t leaves, uint32_t branches) {
    lb_hashlife *self = w->self;
    if (self->collect_always) lb_hashlife_collect(self, KEPT_SHARE);
    if (lb_store_grow(&self->store, leaves, branches)) return true;
    if (is_thrashing(w)) return false;
    lb_hashlife_collect(self, KEPT_SHARE);
    if (lb_store_grow(&self->store, leaves, branches)) return true;
    lb_hashlife_collect(self, 0);
    if (lb_store_grow(&self->store, leaves, branches)) return true;
    w->status = lb_hashlife_fail_memory(self, w->error);
    return false;
}

/* Room for `count` more squares of `level`. Only the squares on the stack survive it. */
static inline bool make_room(walk *w, size_t count, int level) {
    uint32_t leaves = level == LB_QUAD_LEAF_LEVEL ? (uint32_t)count : 0;
    uint32_t branches = (uint32_t)count - leaves;
    return (lb_store_has_room(&w->self->store, leaves, branches) && !w->self->collect_always) ||
           find_room(w, leaves, branches);
}

static lb_quad *push(lb_hashlife *self, size_t count) {
    self->stack_top += count;
    return self->stack + self->stack_top - count;
}

/* ---- Remembered futures ---- */

/* Pushes each of `nodes` whose future is not known, once, and returns how many. */
static APART size_t queue_unknown(lb_hashlife *self, const lb_quad *nodes, size_t count) {
    lb_branch_line *lines = self->store.branches.items;
    lb_quad *queue = push(self, 0);
    size_t queued = 0;
    for (size_t i = 0; i < count; i++) {
        lb_quad quad = nodes[i], *future = lb_future(lines, quad);
        bool unknown = *future == LB_QUAD_NONE;
        *future -= unknown * (LB_QUAD_NONE - LB_QUAD_QUEUED);
        *lb_uses(lines, quad) |= unknown ? 0 : LB_USED_LATELY;
        queue[queued] = quad;
        queued += unknown;
    }
    push(self, queued);
    return queued;
}

/* The children of the square that a queued branch or request is about. */
static inline const lb_quad *children_of(lb_branch_line *lines, lb_quad quad, reach how_far) {
    return lb_children(lines, how_far == NEAR ? lb_children(lines, quad)[0] : quad);
}

/* ---- The stages, each over many nodes of one level ---- */

/* Joins what is queued if `more` might not fit, and returns how many are queued then. */
INLINE size_t join_if_full(walk *w, size_t queued, size_t more) {
    if (queued + more <= LB_BATCH_SIZE) return queued;
    lb_batch_join(&w->batch, queued, &w->self->store);
    return 0;
}

/* What names a level's near future in a request: its generations, unless those are too many. */
static uint64_t stride_name(const walk *w, int level) {
    uint64_t generations = w->step->generations.limb[0];
    if (level - 2 < 64 || w->short_stride) return generations & lb_low_bits(level - 2);
    return UINT64_C(1) << 63 | w->self->stride_changes;
}

/* Replaces squares by the requests for their near futures. */
static APART void request_near_futures(walk *w, lb_quad *nodes, size_t count, int level) {
    uint64_t name = stride_name(w, level);
    const lb_quad stride[2] = {(lb_quad)name, (lb_quad)(name >> 32)};
    size_t queued = 0;
    for (size_t i = 0; i < count; i++) {
        queued = join_if_full(w, queued, 1);
        const lb_quad square[2] = {nodes[i], LB_QUAD_NONE};
        lb_batch_add(&w->batch, queued, square, stride, &nodes[i]);
        queued += square[0] != 0;
    }
    lb_batch_join(&w->batch, queued, &w->self->store);
}

static inline void prefetch_children(lb_branch_line *lines, lb_quad quad, reach how_far) {
    const lb_quad *children = children_of(lines, quad, how_far);
    for (int i = 0; i < 4; i++) __builtin_prefetch(lb_children(lines, children[i]));
}

/* The nine parts of each node. Those at the corners are its children. */
static APART void split(walk *w, const lb_quad *nodes, size_t count, reach how_far,
                        lb_quad *parts) {
    lb_branch_line *lines = w->self->store.branches.items;
    lb_batch *batch = &w->batch;
    size_t queued = 0;
    for (size_t i = 0; i < count && i < LOOK_AHEAD; i++)
        prefetch_children(lines, nodes[i], how_far);
    for (size_t i = 0; i < count; i++, parts += FIRST_PARTS) {
        if (i + LOOK_AHEAD < count) prefetch_children(lines, nodes[i + LOOK_AHEAD], how_far);
        queued = join_if_full(w, queued, FIRST_PARTS);
        const lb_quad *children = children_of(lines, nodes[i], how_far);
        const lb_quad *nw = lb_children(lines, parts[0] = children[LB_NW]);
        const lb_quad *ne = lb_children(lines, parts[2] = children[LB_NE]);
        const lb_quad *sw = lb_children(lines, parts[6] = children[LB_SW]);
        const lb_quad *se = lb_children(lines, parts[8] = children[LB_SE]);
        const lb_quad seam[4][2] = {{nw[1], ne[0]}, {nw[3], ne[2]}, {sw[1], se[0]}, {sw[3], se[2]}};
        queued = lb_batch_add(batch, queued, seam[0], seam[1], &parts[1]);
        queued = lb_batch_add(batch, queued, nw + 2, sw, &parts[3]);
        queued = lb_batch_add(batch, queued, seam[1], seam[2], &parts[4]);
        queued = lb_batch_add(batch, queued, ne + 2, se, &parts[5]);
        queued = lb_batch_add(batch, queued, seam[2], seam[3], &parts[7]);
    }
    lb_batch_join(batch, queued, &w->self->store);
}

/* The middles of the nine parts of each node, as they are now. */
static APART void split_middles(walk *w, const lb_quad *nodes, size_t count, int level,
                                lb_quad *middles) {
    lb_store *store = &w->self->store;
    bool of_leaves = level - 2 == LB_QUAD_LEAF_LEVEL;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++, middles += FIRST_PARTS) {
        lb_quad grid[4][4];
        lb_store_grandchildren(store, lb_store_children(store, nodes[i])[0], grid);
        for (int j = 0; j < FIRST_PARTS; j++) {
            int x = j % 3, y = j / 3;
            lb_quad block[4] = {grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
            for (int k = 0; k < 4 && !of_leaves; k++)
                block[k] = lb_store_children(store, block[k])[3 - k];
            queued = lb_batch_add(&w->batch, queued, block, block + 2, &middles[j]);
        }
        if (queued + FIRST_PARTS <= LB_BATCH_SIZE && i + 1 < count) continue;
        if (of_leaves)
            lb_batch_advance(&w->batch, queued, store, &w->self->base_case, 0);
        else
            lb_batch_join(&w->batch, queued, store);
        queued = 0;
    }
}

/* The four parts of each node's second round, from the futures of its first. */
static APART void regroup(walk *w, const lb_quad *first, size_t count, reach how_far,
                          lb_quad *second) {
    lb_branch_line *lines = w->self->store.branches.items;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++, first += FIRST_PARTS, second += SECOND_PARTS) {
        queued = join_if_full(w, queued, SECOND_PARTS);
        lb_quad grid[FIRST_PARTS];
#pragma GCC unroll 9
        for (int j = 0; j < FIRST_PARTS; j++)
            grid[j] = how_far == NOW ? first[j] : *lb_future(lines, first[j]);
#pragma GCC unroll 4
        for (int j = 0; j < SECOND_PARTS; j++) {
            const lb_quad *corner = &grid[j / 2 * 3 + j % 2];
            const lb_quad block[4] = {corner[0], corner[1], corner[3], corner[4]};
            queued = lb_batch_add(&w->batch, queued, block, block + 2, &second[j]);
        }
    }
    lb_batch_join(&w->batch, queued, &w->self->store);
}

/* Each node's future, from those of its second round. */
static APART void assemble(walk *w, const lb_quad *nodes, size_t count, const lb_quad *parts) {
    lb_branch_line *lines = w->self->store.branches.items;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++, parts += SECOND_PARTS) {
        queued = join_if_full(w, queued, 1);
        lb_quad block[4];
        for (int j = 0; j < 4; j++) block[j] = *lb_future(lines, parts[j]);
        queued = lb_batch_add(&w->batch, queued, block, block + 2, lb_future(lines, nodes[i]));
    }
    lb_batch_join(&w->batch, queued, &w->self->store);
}

/* ---- The recursion ---- */

/* The base case, for up to LB_BATCH_SIZE nodes. */
static APART bool compute_squares(walk *w, const lb_quad *nodes, size_t count, reach how_far) {
    if (!make_room(w, count, LB_QUAD_LEAF_LEVEL)) return false;
    lb_hashlife *self = w->self;
    lb_branch_line *lines = self->store.branches.items;
    for (size_t i = 0; i < count; i++) {
        const lb_quad *leaves = children_of(lines, nodes[i], how_far);
        lb_batch_add(&w->batch, i, leaves, leaves + 2, lb_future(lines, nodes[i]));
    }
    int generations = LB_SQUARE_GENERATIONS;
    if (how_far == NEAR) generations = (int)(w->step->generations.limb[0] % LB_SQUARE_GENERATIONS);
    lb_batch_advance(&w->batch, count, &self->store, &self->base_case, generations);
    return true;
}

static bool know_futures(walk *w, lb_quad *nodes, size_t count, int level, reach how_far,
                         share part);

/* Computes the futures of distinct nodes. A round's parts stay on the stack, and keep theirs. */
static bool compute(walk *w, const lb_quad *nodes, size_t count, int level, reach how_far,
                    share part) {
    if (level == SQUARE_LEVEL) return compute_squares(w, nodes, count, how_far);
    reach first_reach = FAR, second_reach = FAR;
    if (how_far == NEAR) {
        bool over_half = lb_big_bit(&w->step->generations, level - 3);
        first_reach = over_half && level - 1 > w->still_level ? NEAR : NOW;
        second_reach = over_half ? FAR : NEAR;
    }
    if (!make_room(w, FIRST_PARTS * count, first_reach == NOW ? level - 2 : level - 1))
        return false;
    lb_quad *first = push(w->self, FIRST_PARTS * count);
    if (first_reach == NOW) {
        split_middles(w, nodes, count, level, first);
    } else {
        split(w, nodes, count, how_far, first);
        part.size /= 2;
        if (!know_futures(w, first, FIRST_PARTS * count, level - 1, first_reach, part))
            return false;
        part.start += part.size;
    }
    if (!make_room(w, SECOND_PARTS * count, level - 1)) return false;
    lb_quad *second = push(w->self, SECOND_PARTS * count);
    regroup(w, first, count, first_reach, second);
    if (!know_futures(w, second, SECOND_PARTS * count, level - 1, second_reach, part) ||
        !make_room(w, count, level - 1))
        return false;
    assemble(w, nodes, count, second);
    w->self->stack_top -= (FIRST_PARTS + SECOND_PARTS) * count;
    return true;
}

/* One node of each level from here down always fits. */
static size_t nodes_at_once(const lb_hashlife *self, int level) {
    int64_t spare = (int64_t)(self->stack_size - self->stack_top) / LB_STACK_PER_NODE - level;
    int64_t affordable = (int64_t)(self->max_memory / MEMORY_PER_NODE);
    return (size_t)lb_clamp(lb_min(spare / STACK_SHARE, affordable), 1,
                            level == SQUARE_LEVEL ? LB_BATCH_SIZE : MAX_NODES);
}

/* Sees to it that all `nodes` have their futures. They are on the stack, and may repeat. For near
 * futures they become requests. */
static bool know_futures(walk *w, lb_quad *nodes, size_t count, int level, reach how_far,
                         share part) {
    if (how_far == NEAR) {
        if (!make_room(w, count, level)) return false;
        request_near_futures(w, nodes, count, level);
    }
    const lb_quad *queue = push(w->self, 0);
    size_t queued = queue_unknown(w->self, nodes, count);
    if (!queued) return true;
    size_t at_once = nodes_at_once(w->self, level);
    double each = part.size / (double)queued;
    for (size_t done = 0; done < queued;) {
        size_t some = queued - done < at_once ? queued - done : at_once;
        part.size = each * (double)some;
        if (!compute(w, queue + done, some, level, how_far, part)) return false;
        done += some;
        w->fraction = part.start += part.size;
        w->step->futures += some;
        w->step->near_futures += how_far == NEAR ? some : 0;
        /* Asking only after finished work means that even a step cancelled at once makes headway.
         */
        if (is_cancelled(w)) return false;
    }
    w->self->stack_top -= queued;
    return true;
}

static void abandon_queues(lb_hashlife *self) {
    for (size_t i = 0; i < self->stack_top; i++) {
        if (self->stack[i] & LB_QUAD_LEAF) continue;
        lb_quad *future = lb_future(self->store.branches.items, self->stack[i]);
        if (*future == LB_QUAD_QUEUED) *future = LB_QUAD_NONE;
    }
}

/* ---- A step of the region ---- */

typedef struct padding {
    int least_level;
    lb_region region;
} padding;

/* The future is the middle half, and must leave the cells room to grow at full speed. */
static lb_status pad_region(lb_hashlife *self, void *context, lb_error *error) {
    padding *padded = context;
    padded->region = self->region;
    while (padded->region.level < lb_max(self->region.level + 2, padded->least_level))
        LB_TRY(lb_hashlife_pad(self, &padded->region, error));
    return LB_OK;
}

static int trailing_zeros(const lb_big *number) {
    int limb = 0;
    while (!number->limb[limb]) limb++;
    return 64 * limb + __builtin_ctzll(number->limb[limb]);
}

lb_status lb_hashlife_step(lb_hashlife *self, lb_step *step, lb_error *error) {
    padding padded = {.least_level = lb_big_bit_length(step->generations) + 3};
    LB_TRY(lb_hashlife_with_room(self, pad_region, &padded, error));
    lb_region *region = &padded.region;
    self->stride_changes += memcmp(&self->stride, &step->generations, sizeof self->stride) != 0;
    self->stride = step->generations;
    self->stack_top = 0;
    lb_quad *root = push(self, 1);
    *root = region->quad;

    walk w; /* too large to clear for every small step */
    w.self = self;
    w.step = step;
    w.still_level = trailing_zeros(&step->generations) + 2;
    w.short_stride = lb_big_bit_length(step->generations) < 64;
    w.fraction = 0;
    w.error = error;
    if (!know_futures(&w, root, 1, region->level, NEAR, (share){0, 1})) {
        abandon_queues(self);
        return w.status;
    }

    region->quad = *lb_future(self->store.branches.items, *root);
    lb_region_move_corner(region, 1, region->level - 2);
    region->level--;
    lb_hashlife_crop(self, region);
    self->stack_top = 0;
    self->region = *region;
    if (self->base_case.alternates && lb_big_bit(&step->generations, 0))
        self->parity ^= LB_QUAD_ODD;
    self->recent_generations += lb_big_to_double(step->generations);
    return LB_OK;
}
