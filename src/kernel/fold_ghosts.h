/* The neighbours beyond the ends of folded rows. Only files in kernel/simd/ include this. */
#ifndef LB_KERNEL_FOLD_GHOSTS_H
#define LB_KERNEL_FOLD_GHOSTS_H

#include "kernel/fold.h"
#include "kernel/vec.h"

/* Columns count from the left ghost. */
typedef struct fold_ends {
    size_t columns, last_column, last_bit;
    lb_fold_sides sides;
} fold_ends;

VEC_INLINE fold_ends fold_ends_for(size_t columns, lb_fold_sides sides) {
    size_t last = sides.width - 1;
    return (fold_ends){columns, 1 + last % columns, last / columns, sides};
}

/* Fills a row's ghosts, and sets the cell after its last, which may lie in any column. */
VEC_INLINE void fold_fill_ghosts(vec *row, const fold_ends *ends) {
    const vec first = row[1], last = row[ends->last_column];
    const vec last_lane = vec_splat(UINT64_C(1) << ends->last_bit);
    vec before, after;
    if (ends->sides.closed) {
        before = after = vec_splat(ends->sides.wall);
    } else if (ends->sides.mirrored) {
        before = first;
        after = last;
    } else {
        before = last >> ends->last_bit;
        after = first << ends->last_bit;
    }
    row[0] = vec_select(vec_splat(1), before, row[ends->columns] << 1);
    row[ends->columns + 1] = first >> 1;
    row[ends->last_column + 1] = vec_select(last_lane, after, row[ends->last_column + 1]);
}

#endif
