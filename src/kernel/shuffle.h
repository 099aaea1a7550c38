/* Moving words and bits across a whole vector. */
#ifndef LB_KERNEL_SHUFFLE_H
#define LB_KERNEL_SHUFFLE_H

#include "kernel/vec.h"

#define VEC_INDICES_1(index, n) index(0, n)
#define VEC_INDICES_2(index, n) VEC_INDICES_1(index, n), index(1, n)
#define VEC_INDICES_4(index, n) VEC_INDICES_2(index, n), index(2, n), index(3, n)
#define VEC_INDICES_8(index, n) \
    VEC_INDICES_4(index, n), index(4, n), index(5, n), index(6, n), index(7, n)
#define VEC_INDICES_PASTE(words) VEC_INDICES_##words
#define VEC_INDICES(words) VEC_INDICES_PASTE(words)

/* Word w of the result is word index(w, n) of `a` followed by `b`. */
#ifdef __clang__
#define VEC_SHUFFLE(a, b, index, n) __builtin_shufflevector(a, b, VEC_INDICES(VEC_WORDS)(index, n))
#else
#define VEC_SHUFFLE(a, b, index, n) __builtin_shuffle(a, b, (vec){VEC_INDICES(VEC_WORDS)(index, n)})
#endif

#define VEC_ROTATED(word, by) (((word) + (by)) % VEC_WORDS)

VEC_INLINE vec vec_previous_words(vec v) { return VEC_SHUFFLE(v, v, VEC_ROTATED, VEC_WORDS - 1); }
VEC_INLINE vec vec_next_words(vec v) { return VEC_SHUFFLE(v, v, VEC_ROTATED, 1); }

/* Each word moves by a bit, and takes in the nearest bit of the same word of `from`. */
#ifndef VEC_HAS_FUNNEL
VEC_INLINE vec vec_funnel_up(vec v, vec from) { return v << 1 | from >> 63; }
VEC_INLINE vec vec_funnel_down(vec v, vec from) { return v >> 1 | from << 63; }
#endif

#endif
