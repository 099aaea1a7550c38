/* AVX2, with BMI2 and POPCNT: Intel from Haswell, AMD from Zen. */
#ifndef LB_KERNEL_ISA_AVX2_H
#define LB_KERNEL_ISA_AVX2_H

#include <immintrin.h>

#define VEC_WORDS 4
typedef uint64_t vec __attribute__((vector_size(32)));

#endif
