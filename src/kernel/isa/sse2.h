/* SSE2: every x86-64 processor. */
#ifndef LB_KERNEL_ISA_SSE2_H
#define LB_KERNEL_ISA_SSE2_H

#include <emmintrin.h>

#define VEC_WORDS 2
typedef uint64_t vec __attribute__((vector_size(16)));

#endif
