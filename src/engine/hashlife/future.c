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

typedef enum reach { NOW, NEAR, FAR } reach;

/* A piece of work's place in the step, as fractions of it. */
typedef struct share {
    double start, size;
} share;

typedef struct walk {
    lb_hashlife *self;
    lb_step *step;
    int still_level; /* up to here, the step's length leaves the near future no generation */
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
    if (self->collect_always) lb_hashlife_collect(self, 0.5);
    if (lb_store_grow(&self->store, leaves, branches)) return true;
    if (is_thrashing(w)) return false;
    lb_hashlife_collect(self, 0.5);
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

/* The future of a branch that has one; for NOW, any square itself. */
INLINE lb_quad future_of(const lb_branch *branches, lb_quad quad, reach how_far) {
    if (how_far == NOW) return quad;
    return how_far == FAR ? branches[quad].future : branches[quad].near_future;
}

/* Where the future of a branch goes. */
static inline lb_quad *claim_future(const lb_hashlife *self, lb_quad quad, reach how_far) {
    lb_branch *branch = lb_store_branch(&self->store, quad);
    branch->queued = false;
    if (how_far == FAR) return &branch->future;
    branch->stride_tag = self->stride_tag;
    return &branch->near_future;
}

/* Pushes each of `parts` whose future is not known, once, and returns how many. */
static APART size_t queue_unknown(lb_hashlife *self, const lb_quad *parts, size_t count,
                                  reach how_far) {
    lb_branch *branches = self->store.branches.items;
    lb_quad *queue = push(self, 0);
    uint16_t tag = self->stride_tag;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++) {
        lb_quad quad = parts[i];
        lb_branch *branch = &branches[quad];
        bool unknown = how_far == FAR ? branch->future == LB_QUAD_NONE
                                      : (branch->stride_tag != tag) & (quad != 0);
        queue[queued] = quad;
        queued += unknown & !branch->queued;
        branch->queued = unknown;
        branch->reused = !unknown;
    }
    push(self, queued);
    return queued;
}

/* ---- The stages, each over many nodes of one level ---- */

/* Joins what is queued if `more` might not fit, and returns how many are queued then. */
INLINE size_t join_if_full(walk *w, size_t queued, size_t more) {
    if (queued + more <= LB_BATCH_SIZE) return queued;
    lb_batch_join(&w->batch, queued, &w->self->store);
    return 0;
}

static inline void prefetch_children(const lb_branch *branches, lb_quad quad) {
    for (int i = 0; i < 4; i++) __builtin_prefetch(&branches[branches[quad].children[i]]);
}

/* The nine parts of each node. Those at the corners are its children. */
static APART void split(walk *w, const lb_quad *nodes, size_t count, lb_quad *parts) {
    const lb_branch *branches = w->self->store.branches.items;
    lb_batch *batch = &w->batch;
    size_t queued = 0;
    for (size_t i = 0; i < count && i < LOOK_AHEAD; i++) prefetch_children(branches, nodes[i]);
    for (size_t i = 0; i < count; i++, parts += FIRST_PARTS) {
        if (i + LOOK_AHEAD < count) prefetch_children(branches, nodes[i + LOOK_AHEAD]);
        queued = join_if_full(w, queued, FIRST_PARTS);
        const lb_quad *children = branches[nodes[i]].children;
        const lb_quad *nw = branches[parts[0] = children[LB_NW]].children;
        const lb_quad *ne = branches[parts[2] = children[LB_NE]].children;
        const lb_quad *sw = branches[parts[6] = children[LB_SW]].children;
        const lb_quad *se = branches[parts[8] = children[LB_SE]].children;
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
        lb_store_grandchildren(store, nodes[i], grid);
        for (int j = 0; j < FIRST_PARTS; j++) {
            int x = j % 3, y = j / 3;
            lb_quad block[4] = {grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
            for (int k = 0; k < 4 && !of_leaves; k++)
                block[k] = lb_store_branch(store, block[k])->children[3 - k];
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
    const lb_branch *branches = w->self->store.branches.items;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++, first += FIRST_PARTS, second += SECOND_PARTS) {
        queued = join_if_full(w, queued, SECOND_PARTS);
        lb_quad grid[FIRST_PARTS];
#pragma GCC unroll 9
        for (int j = 0; j < FIRST_PARTS; j++) grid[j] = future_of(branches, first[j], how_far);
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
static APART void assemble(walk *w, const lb_quad *nodes, size_t count, reach how_far,
                           const lb_quad *parts, reach parts_reach) {
    const lb_branch *branches = w->self->store.branches.items;
    size_t queued = 0;
    for (size_t i = 0; i < count; i++, parts += SECOND_PARTS) {
        queued = join_if_full(w, queued, 1);
        lb_quad block[4];
        for (int j = 0; j < 4; j++) block[j] = future_of(branches, parts[j], parts_reach);
        queued = lb_batch_add(&w->batch, queued, block, block + 2,
                              claim_future(w->self, nodes[i], how_far));
    }
    lb_batch_join(&w->batch, queued, &w->self->store);
}

/* ---- The recursion ---- */

/* The base case, for up to LB_BATCH_SIZE nodes. */
static APART bool compute_squares(walk *w, const lb_quad *nodes, size_t count, reach how_far) {
    if (!make_room(w, count, LB_QUAD_LEAF_LEVEL)) return false;
    lb_hashlife *self = w->self;
    for (size_t i = 0; i < count; i++) {
        const lb_quad *leaves = lb_store_branch(&self->store, nodes[i])->children;
        lb_batch_add(&w->batch, i, leaves, leaves + 2, claim_future(self, nodes[i], how_far));
    }
    int generations = LB_SQUARE_GENERATIONS;
    if (how_far == NEAR) generations = (int)(w->step->generations.limb[0] % LB_SQUARE_GENERATIONS);
    lb_batch_advance(&w->batch, count, &self->store, &self->base_case, generations);
    return true;
}

static bool know_futures(walk *w, const lb_quad *nodes, size_t count, int level, reach how_far,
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
        split(w, nodes, count, first);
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
    assemble(w, nodes, count, how_far, second, second_reach);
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

/* Sees to it that all `nodes` have their futures. They are on the stack, and may repeat. */
static bool know_futures(walk *w, const lb_quad *nodes, size_t count, int level, reach how_far,
                         share part) {
    const lb_quad *queue = push(w->self, 0);
    size_t queued = queue_unknown(w->self, nodes, count, how_far);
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
    for (size_t i = 0; i < self->stack_top; i++)
        if (!(self->stack[i] & LB_QUAD_LEAF))
            lb_store_branch(&self->store, self->stack[i])->queued = false;
}

/* ---- A step of the region ---- */

static void set_stride(lb_hashlife *self, const lb_big *generations) {
    if (memcmp(&self->stride, generations, sizeof *generations) == 0) return;
    self->stride = *generations;
    if (++self->stride_tag) return;
    for (lb_quad quad = 0; quad < self->store.branches.count; quad++)
        lb_store_branch(&self->store, quad)->stride_tag = 0;
    self->stride_tag = 1;
}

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
    set_stride(self, &step->generations);
    self->stack_top = 0;
    lb_quad *root = push(self, 1);
    *root = region->quad;

    walk w; /* too large to clear for every small step */
    w.self = self;
    w.step = step;
    w.still_level = trailing_zeros(&step->generations) + 2;
    w.fraction = 0;
    w.error = error;
    if (!know_futures(&w, root, 1, region->level, NEAR, (share){0, 1})) {
        abandon_queues(self);
        return w.status;
    }

    region->quad = lb_store_branch(&self->store, *root)->near_future;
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
