/* A vector seen as 32-bit halves of its lanes, and the shuffles that transpose such vectors. */
#ifndef LB_KERNEL_HALVES_H
#define LB_KERNEL_HALVES_H

#include "kernel/vec.h"

typedef uint32_t halves __attribute__((vector_size(sizeof(vec))));

enum { HALVES = 2 * VEC_WORDS, LOW_HALF = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

#define HALVES_1(source, part, i) source(part, i), source(part, (i) + 1)
#define HALVES_2(source, part, i) HALVES_1(source, part, i), HALVES_1(source, part, (i) + 2)
#define HALVES_4(source, part, i) HALVES_2(source, part, i), HALVES_2(source, part, (i) + 4)
#define HALVES_8(source, part, i) HALVES_4(source, part, i), HALVES_4(source, part, (i) + 8)
#define HALVES_PASTE(words) HALVES_##words
#define HALVES_OF(words) HALVES_PASTE(words)

/* Element i of the result is element source(part, i) of `a` followed by `b`. */
#ifdef __clang__
#define HALVES_SHUFFLE(a, b, source, part) \
    __builtin_shufflevector(a, b, HALVES_OF(VEC_WORDS)(source, part, 0))
#else
#define HALVES_SHUFFLE(a, b, source, part) \
    __builtin_shuffle(a, b, (halves){HALVES_OF(VEC_WORDS)(source, part, 0)})
#endif

#define HALVES_ZIPPED(part, i) ((i) % 2 * HALVES + (part)*VEC_WORDS + (i) / 2)
#define HALVES_UNZIPPED(part, i) (2 * (i) + (part))

/* Interleaves the elements of `a` and `b`, and returns part 0 or 1 of that. */
VEC_INLINE halves zip(halves a, halves b, int part) {
    return part ? HALVES_SHUFFLE(a, b, HALVES_ZIPPED, 1) : HALVES_SHUFFLE(a, b, HALVES_ZIPPED, 0);
}

/* The even (0) or odd (1) elements of `a`, then of `b`. */
VEC_INLINE halves unzip(halves a, halves b, int part) {
    return part ? HALVES_SHUFFLE(a, b, HALVES_UNZIPPED, 1)
                : HALVES_SHUFFLE(a, b, HALVES_UNZIPPED, 0);
}

/* Part 0 or 1 of the lanes that have these low and high halves. */
VEC_INLINE vec join_halves(halves low, halves high, int part) {
    return (vec)(LOW_HALF ? zip(high, low, part) : zip(low, high, part));
}

VEC_INLINE halves low_halves(vec a, vec b) { return unzip((halves)a, (halves)b, LOW_HALF); }

#endif
