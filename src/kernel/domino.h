/* Two adjacent cells of interleaved rows, the unit in which the stepping kernels count. */
#ifndef LB_KERNEL_DOMINO_H
#define LB_KERNEL_DOMINO_H

#include "kernel/adder.h"

/* Each sum is that of the line of three, along the domino, that has the cell in its middle. */
typedef struct domino {
    vec cells[2];
    line_sum sums[2];
} domino;

/* The two lines share work, except that ternary logic needs fewer gates if they do not. `mixed`
 * shares it regardless, for the sake of having some gates with two inputs. */
VEC_INLINE domino domino_of(vec before, vec b, vec c, vec after, bool mixed) {
    vec differ = b ^ c;
#if defined(VEC_TERNARY)
    if (!mixed) return (domino){{b, c}, {add_line(before, b, c), add_line(after, b, c)}};
    vec twos[2] = {VEC_TERNARY(0xe2, before, differ, b), VEC_TERNARY(0xe2, after, differ, b)};
#elif defined(VEC_HAS_SELECT)
    vec twos[2] = {vec_select(differ, before, b), vec_select(differ, after, b)};
#else
    vec twos[2] = {(b & c) | (differ & before), (b & c) | (differ & after)};
#endif
    (void)mixed;
    return (domino){{b, c}, {{differ ^ before, twos[0]}, {differ ^ after, twos[1]}}};
}

/* Left to themselves, compilers load a vector again for each use, or carry rows on the stack. */
VEC_INLINE vec load_once(const vec *from) { return *(const volatile vec *)from; }

/* The middle two of the four cells from `top` down. */
VEC_INLINE domino upright_domino(const vec *top, size_t stride, bool mixed) {
    vec a = load_once(top), b = load_once(top + stride), c = load_once(top + 2 * stride);
    return domino_of(a, b, c, load_once(top + 3 * stride), mixed);
}

#endif
