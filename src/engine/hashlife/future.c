#include "engine/hashlife/future.h"

#include <math.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/units.h"
#include "engine/hashlife/lookup.h"

#define INLINE static inline __attribute__((always_inline))

enum { SQUARE_LEVEL = LB_QUAD_LEAF_LEVEL + 1, FUTURES_PER_POLL = 64 };
#define REPORT_SECONDS 0.002

/* After every so many collections, a job that would need this many more is given up. */
enum { THRASHING_WINDOW = 256, THRASHING_COLLECTIONS = 1 << 24 };

typedef enum reach { NOW, NEAR, FAR } reach;

typedef struct walk {
    lb_hashlife *self;
    lb_step *step;
    int top_level;
    int still_level; /* up to here, the step's length leaves the near future no generation */
    struct {
        uint8_t first, current; /* of the parts that take work */
    } parts[LB_MAX_LEVEL + 1];
    lb_status status;
    lb_error *error;
} walk;

/* ---- Progress and room ---- */

/* The generations that the step stands for so far, if all of a node's parts cost the same. */
static double step_progress(const walk *w, int level) {
    double fraction = 0;
    for (; level <= w->top_level; level++) {
        int first = w->parts[level].first;
        fraction = (w->parts[level].current - first + fraction) / (LB_PARTS - first);
    }
    return fraction * lb_big_to_double(w->step->generations);
}

static bool is_cancelled(walk *w, int level) {
    lb_step *step = w->step;
    if (!step->progress.report) return false;
    double now = lb_seconds();
    if (now < step->last_report + REPORT_SECONDS) return false;
    step->last_report = now;
    double total =
        step->generations_before + lb_big_to_double(step->generations) + step->generations_after;
    double done = step->generations_before + step_progress(w, level);
    step->fraction = fmax(step->fraction, done / total);
    if (!lb_progress_cancels(step->progress, step->fraction)) return false;
    w->status = lb_fail(w->error, LB_CANCELLED, "cancelled");
    return true;
}

static bool is_thrashing(walk *w, int level) {
    lb_hashlife *self = w->self;
    if (++self->collections % THRASHING_WINDOW) return false;
    double in_step = step_progress(w, level), gained = self->recent_generations + in_step;
    double left = lb_big_to_double(w->step->generations) - in_step + w->step->generations_after;
    self->recent_generations = -in_step;
    if (left / THRASHING_COLLECTIONS <= gained / THRASHING_WINDOW) return false;
    w->status = lb_fail(w->error, LB_ERROR_MEMORY,
                        "out of memory: HashLife has to forget its work too often ever to finish "
                        "(the memory limit is %s)",
                        lb_label_bytes((double)self->max_memory).text);
    return true;
}

static __attribute__((noinline)) bool find_room(walk *w, int level) {
    lb_hashlife *self = w->self;
    if (self->collect_always) lb_hashlife_collect(self, 0.5);
    if (lb_store_grow(&self->store, 2 * LB_PARTS)) return true;
    if (is_thrashing(w, level)) return false;
    lb_hashlife_collect(self, 0.5);
    if (lb_store_grow(&self->store, 2 * LB_PARTS)) return true;
    lb_hashlife_collect(self, 0);
    if (lb_store_grow(&self->store, 2 * LB_PARTS)) return true;
    w->status = lb_hashlife_fail_memory(self, w->error);
    return false;
}

/* For a round of parts and their futures. Only the squares in frames survive it. */
INLINE bool make_room(walk *w, int level) {
    return (lb_store_has_room(&w->self->store, 2 * LB_PARTS) && !w->self->collect_always) ||
           find_room(w, level);
}

/* ---- Remembered futures ---- */

INLINE lb_quad recall(const lb_hashlife *self, lb_quad quad, reach how_far) {
    lb_branch *branch = lb_store_branch(&self->store, quad);
    lb_quad future = branch->future;
    if (how_far == NEAR && quad)
        future = branch->stride_tag == self->stride_tag ? branch->near_future : LB_QUAD_NONE;
    branch->reused = future != LB_QUAD_NONE;
    return future;
}

INLINE void remember(walk *w, lb_quad quad, reach how_far, lb_quad future) {
    lb_branch *branch = lb_store_branch(&w->self->store, quad);
    if (how_far == FAR) {
        branch->future = future;
    } else {
        branch->near_future = future;
        branch->stride_tag = w->self->stride_tag;
    }
}

/* ---- The recursion ---- */

INLINE lb_quad join(lb_store *store, const lb_quad children[4]) {
    return lb_find_branch(store, children, lb_hash_branch(children));
}

/* The branches of the overlapping 2x2 blocks in a grid of `side` by `side` squares. Those at the
 * corners of a 4x4 grid are the `known` children that it came from. */
INLINE void join_blocks(lb_store *store, const lb_quad *grid, int side, const lb_quad *known,
                        lb_quad *blocks) {
    int across = side - 1;
    lb_quad keys[LB_FIRST_PARTS][4];
    uint64_t hashes[LB_FIRST_PARTS];
#pragma GCC unroll 9
    for (int i = 0; i < across * across; i++) {
        if (known && i % 2 == 0 && i != 4) continue;
        const lb_quad *corner = grid + i / across * side + i % across;
        memcpy(&keys[i][0], corner, 2 * sizeof *corner);
        memcpy(&keys[i][2], corner + side, 2 * sizeof *corner);
        hashes[i] = lb_hash_branch(keys[i]);
        lb_pool_prefetch(&store->branches, hashes[i]);
    }
#pragma GCC unroll 9
    for (int i = 0; i < across * across; i++) {
        if (known && i % 2 == 0 && i != 4)
            blocks[i] = known[i / 6 * 2 + i % 3 / 2];
        else
            blocks[i] = lb_find_branch(store, keys[i], hashes[i]);
    }
}

/* Steps four leaves, and returns the parity of the middle. */
INLINE lb_quad advance_leaves(const lb_hashlife *self, const lb_quad leaves[4], int generations,
                              lb_quarter *middle) {
    bool odd = (leaves[0] | leaves[1] | leaves[2] | leaves[3]) & LB_QUAD_ODD;
    const lb_circuit *circuits[2] = {&self->circuits[odd], &self->circuits[!odd]};
    const lb_quarter *quarters[4];
    for (int i = 0; i < 4; i++) quarters[i] = lb_store_leaf(&self->store, leaves[i]);
    self->advance_square(circuits, quarters, generations, middle);
    return self->alternates && odd != (generations & 1) ? LB_QUAD_ODD : 0;
}

/* The futures of parts `first` to `end` of a frame whose parts are 64x64. Each new leaf's slot is
 * fetched while the next is computed. */
static __attribute__((noinline)) void advance_squares(walk *w, lb_frame *frame, int first, int end,
                                                      reach how_far) {
    lb_store *store = &w->self->store;
    int generations = LB_SQUARE_GENERATIONS;
    if (how_far == NEAR) generations = (int)(w->step->generations.limb[0] % LB_SQUARE_GENERATIONS);
    struct {
        lb_quarter leaf;
        uint64_t hash;
        lb_quad parity;
        int part;
    } made[LB_FIRST_PARTS];
    int count = 0;
    for (int i = first; i < end; i++) {
        lb_quad future = recall(w->self, frame->parts[i], how_far);
        frame->futures[i] = future;
        made[count].part = i;
        count += future == LB_QUAD_NONE;
    }
    for (int i = 0; i < count; i++) {
        const lb_branch *part = lb_store_branch(store, frame->parts[made[i].part]);
        made[i].parity = advance_leaves(w->self, part->children, generations, &made[i].leaf);
        made[i].hash = lb_hash_leaf(&made[i].leaf);
        lb_pool_prefetch(&store->leaves, made[i].hash);
    }
    for (int i = 0; i < count; i++) {
        lb_quad future = lb_leaf_is_empty(&made[i].leaf)
                             ? 0
                             : lb_find_leaf(store, &made[i].leaf, made[i].hash) | made[i].parity;
        frame->futures[made[i].part] = future;
        remember(w, frame->parts[made[i].part], how_far, future);
    }
}

/* The middle of four squares of `level`, as it is now. */
static __attribute__((noinline)) lb_quad middle_of(lb_hashlife *self, const lb_quad four[4],
                                                   int level) {
    if (!(four[0] | four[1] | four[2] | four[3])) return 0;
    if (level == LB_QUAD_LEAF_LEVEL) {
        lb_quarter middle;
        lb_quad parity = advance_leaves(self, four, 0, &middle);
        return lb_store_add_leaf(&self->store, &middle, parity);
    }
    lb_quad inner[4];
    for (int i = 0; i < 4; i++) inner[i] = lb_store_branch(&self->store, four[i])->children[3 - i];
    return join(&self->store, inner);
}

static __attribute__((noinline)) void split_first_round(lb_hashlife *self, lb_quad quad, int level,
                                                        reach how_far) {
    lb_frame *frame = &self->roots.frames[level];
    lb_quad grid[4][4];
    lb_store_grandchildren(&self->store, quad, grid);
    if (how_far != NOW) {
        const lb_quad *children = lb_store_branch(&self->store, quad)->children;
        join_blocks(&self->store, (const lb_quad *)grid, 4, children, frame->parts);
        return;
    }
    for (int i = 0; i < LB_FIRST_PARTS; i++) {
        int x = i % 3, y = i / 3;
        lb_quad four[4] = {grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]};
        frame->futures[i] = middle_of(self, four, level - 2);
    }
}

static __attribute__((noinline)) void split_second_round(lb_store *store, lb_frame *frame) {
    join_blocks(store, frame->futures, 3, NULL, frame->parts + LB_FIRST_PARTS);
}

static lb_quad compute(walk *w, const lb_quad *quad, int level, reach how_far);

INLINE bool advance_parts(walk *w, int level, int first, int end, reach how_far) {
    lb_frame *frame = &w->self->roots.frames[level];
    if (level - 1 == SQUARE_LEVEL) {
        advance_squares(w, frame, first, end, how_far);
        return true;
    }
    for (int i = first; i < end; i++) {
        lb_quad future = recall(w->self, frame->parts[i], how_far);
        if (future == LB_QUAD_NONE) {
            w->parts[level].current = (uint8_t)i;
            future = compute(w, &frame->parts[i], level - 1, how_far);
            if (future == LB_QUAD_NONE) return false;
        }
        frame->futures[i] = future;
    }
    return make_room(w, level + 1);
}

/* A future that is not remembered, or LB_QUAD_NONE if the step has to stop. `quad` points into the
 * roots, since a collection renumbers it. */
static lb_quad compute(walk *w, const lb_quad *quad, int level, reach how_far) {
    lb_hashlife *self = w->self;
    lb_frame *frame = &self->roots.frames[level];
    reach first = FAR, second = FAR;
    if (how_far == NEAR) {
        bool over_half = lb_big_bit(&w->step->generations, level - 3);
        first = over_half && level - 1 > w->still_level ? NEAR : NOW;
        second = over_half ? FAR : NEAR;
        w->step->near_futures++;
    }
    w->parts[level].first = first == NOW ? LB_FIRST_PARTS : 0;
    if (!make_room(w, level + 1)) return LB_QUAD_NONE;
    split_first_round(self, *quad, level, first);
    if (first != NOW && !advance_parts(w, level, 0, LB_FIRST_PARTS, first)) return LB_QUAD_NONE;
    split_second_round(&self->store, frame);
    if (!advance_parts(w, level, LB_FIRST_PARTS, LB_PARTS, second)) return LB_QUAD_NONE;
    lb_quad future = join(&self->store, frame->futures + LB_FIRST_PARTS);
    remember(w, *quad, how_far, future);

    /* Counting finished nodes means that even a step cancelled at once has made headway. */
    if (++w->step->futures % FUTURES_PER_POLL == 0 && is_cancelled(w, level + 1))
        return LB_QUAD_NONE;
    return future;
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
    self->roots.padded_region = region->quad;
    self->frames_in_use = (int)lb_max(self->frames_in_use, region->level + 1);

    walk w = {.self = self,
              .step = step,
              .top_level = region->level,
              .still_level = trailing_zeros(&step->generations) + 2,
              .error = error};
    region->quad = recall(self, region->quad, NEAR);
    if (region->quad == LB_QUAD_NONE)
        region->quad = compute(&w, &self->roots.padded_region, region->level, NEAR);
    if (region->quad == LB_QUAD_NONE) return w.status;

    lb_region_move_corner(region, 1, region->level - 2);
    region->level--;
    lb_hashlife_crop(self, region);
    lb_hashlife_clear_frames(self);
    self->region = *region;
    if (self->alternates && lb_big_bit(&step->generations, 0)) self->parity ^= LB_QUAD_ODD;
    self->recent_generations += lb_big_to_double(step->generations);
    return LB_OK;
}
