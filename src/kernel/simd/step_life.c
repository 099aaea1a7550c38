/* B3/S23 on interleaved rows.
 *
 * Zen 5 starts four logic operations a cycle, but loses about a cycle to each store unless a third
 * of them have only two inputs. There a `mixed` circuit of 9 gates a cell beats the smallest. */
#include "kernel/domino.h"
#include "kernel/fold_ghosts.h"
#include "kernel/shuffle.h"
#include "kernel/step.h"

/* Unrolling a whole row pays where ternary logic would otherwise move the sums that it carries. */
#if defined(VEC_TERNARY) && !defined(LB_SANITIZED)
enum { TURNS_UNROLLED = LB_MAX_COLUMNS_OF(VEC_BITS) / 2, FOLDED_TURNS_UNROLLED = 2 };
#else
enum { TURNS_UNROLLED = 1, FOLDED_TURNS_UNROLLED = 1 };
#endif

/* As life_finish(life_pair(a, b), ...). The compiler shares the pair's gates between two calls. */
VEC_INLINE vec next_cell(line_sum a, line_sum b, line_sum third, vec self, bool mixed) {
#ifdef VEC_TERNARY
    if (mixed) {
        vec p = VEC_TERNARY(0x16, a.ones & b.ones, b.twos, a.twos);
        vec any_twos = a.twos | b.twos;
        vec q = VEC_TERNARY(0xe6, a.twos & b.twos, a.ones, b.ones);
        vec r = VEC_TERNARY(0xbc, q, third.ones, self);
        return VEC_TERNARY(0x2c, VEC_TERNARY(0x9b, any_twos ^ r, p, third.twos), r, self);
    }
#endif
    (void)mixed;
    return life_finish(life_pair(a, b), third, self);
}

/* Stores the next generation of the 2x2 square b c, which lies between a and d. `along` is the
 * distance between a domino's two cells, and `across` that between dominoes. */
VEC_INLINE void next_square(domino a, domino b, domino c, domino d, vec *to, size_t along,
                            size_t across, bool mixed) {
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++, to += along) {
        to[0] = next_cell(b.sums[i], c.sums[i], a.sums[i], b.cells[i], mixed);
        to[across] = next_cell(b.sums[i], c.sums[i], d.sums[i], c.cells[i], mixed);
    }
}

/* The sums of the column beyond one end of a row, given the column at its other end. */
VEC_INLINE domino beyond(domino other, lane_ends ends, bool before) {
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        line_sum *sum = &other.sums[i];
        sum->ones = before ? from_lane_before(sum->ones, ends) : from_lane_after(sum->ones, ends);
        sum->twos = before ? from_lane_before(sum->twos, ends) : from_lane_after(sum->twos, ends);
    }
    return other;
}

/* Two rows at a time, from left to right. */
VEC_INLINE void step_wide(vec *top, size_t count, size_t columns, lane_ends ends, bool mixed) {
    size_t stride = columns + LB_GHOSTS;
#pragma GCC unroll 1
    for (const vec *end = top + count * stride; top < end; top += 2 * stride) {
        const domino first = upright_domino(top, stride, mixed);
        const domino last = upright_domino(top + columns - 1, stride, mixed);
        domino a = beyond(last, ends, true), b = first;
#pragma GCC unroll TURNS_UNROLLED
        for (size_t x = 0; x + 2 < columns; x += 2) {
            domino c = upright_domino(top + x + 1, stride, mixed);
            domino d = upright_domino(top + x + 2, stride, mixed);
            next_square(a, b, c, d, top + x, stride, 1, mixed);
            a = c;
            b = d;
        }
        next_square(a, b, last, beyond(first, ends, false), top + columns - 2, stride, 1, mixed);
    }
}

VEC_INLINE domino flat_domino(const vec *row, lane_ends ends) {
    vec left = load_once(row), right = load_once(row + 1);
    return domino_of(from_lane_before(right, ends), left, right, from_lane_after(left, ends),
                     false);
}

/* Rows of two columns go from top to bottom instead, which halves the moves between lanes. */
VEC_INLINE void step_narrow(vec *top, size_t count, lane_ends ends) {
    const size_t stride = 2 + LB_GHOSTS;
    domino a = flat_domino(top, ends), b = flat_domino(top + stride, ends);
#pragma GCC unroll 4
    for (size_t row = 0; row < count; row += 2, top += 2 * stride) {
        domino c = flat_domino(top + 2 * stride, ends), d = flat_domino(top + 3 * stride, ends);
        next_square(a, b, c, d, top, 1, stride, false);
        a = c;
        b = d;
    }
}

/* With the row length known, the compiler unrolls a row, and carries sums without moving them. */
VEC_INLINE void step_any(const lb_lane_rows *rows, lane_ends ends, bool mixed) {
    vec *top = (vec *)rows->first + 1;
    if (rows->columns == 2) {
        step_narrow(top, rows->count, ends);
        return;
    }
#ifdef LB_SANITIZED
    step_wide(top, rows->count, rows->columns, ends, mixed);
#else
    switch (rows->columns) {
    case 4: step_wide(top, rows->count, 4, ends, mixed); break;
    case 8: step_wide(top, rows->count, 8, ends, mixed); break;
    case 16: step_wide(top, rows->count, 16, ends, mixed); break;
    case 32: step_wide(top, rows->count, 32, ends, mixed); break;
    case 64:
        if (LB_MAX_COLUMNS_OF(VEC_BITS) >= 64) step_wide(top, rows->count, 64, ends, mixed);
        break;
    default:
        if (LB_MAX_COLUMNS_OF(VEC_BITS) == 128) step_wide(top, rows->count, 128, ends, mixed);
    }
#endif
}

/* Zen 5 is the first AMD processor with VP2INTERSECT. */
VEC_INLINE bool prefers_mixed(void) {
#ifdef __GFNI__
    return __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512vp2intersect");
#else
    return false;
#endif
}

VEC_INLINE void step_between(const lb_lane_rows *rows, lane_ends ends) {
    if (prefers_mixed())
        step_any(rows, ends, true);
    else
        step_any(rows, ends, false);
}

static void step_life(const lb_circuit *circuit, const lb_lane_rows *rows, lb_row_ends ends) {
    (void)circuit;
    if (ends.closed)
        step_between(rows, (lane_ends){true, vec_splat(ends.wall)});
    else
        step_between(rows, (lane_ends){.closed = false});
}

/* Ghosts are filled just ahead of the stepping, so that a row comes into the cache only once. */
VEC_INLINE void step_folded(const lb_lane_rows *rows, fold_ends ends, bool mixed) {
    size_t stride = ends.columns + LB_GHOSTS;
    vec *top = rows->first;
    for (size_t i = 0; i < 4; i++) fold_fill_ghosts(top + i * stride, &ends);
    for (size_t left = rows->count; left > 0; left -= 2, top += LB_GHOSTS + stride) {
        for (size_t i = 4; i < 6 && left > 2; i++) fold_fill_ghosts(top + i * stride, &ends);
        domino a = upright_domino(top, stride, mixed), b = upright_domino(top + 1, stride, mixed);
#pragma GCC unroll FOLDED_TURNS_UNROLLED
        for (const vec *end = top + ends.columns; top < end; top += 2) {
            domino c = upright_domino(top + 2, stride, mixed);
            domino d = upright_domino(top + 3, stride, mixed);
            next_square(a, b, c, d, top + 1, stride, 1, mixed);
            a = c;
            b = d;
        }
    }
}

static void step_folded_life(const lb_circuit *circuit, const lb_lane_rows *rows,
                             const lb_fold_sides *sides) {
    (void)circuit;
    if (prefers_mixed())
        step_folded(rows, fold_ends_for(rows->columns, *sides), true);
    else
        step_folded(rows, fold_ends_for(rows->columns, *sides), false);
}

const lb_life_kernels LB_KERNELS(lb_life_kernels) = {step_life, step_folded_life};
