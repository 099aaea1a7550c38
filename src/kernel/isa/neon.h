/* NEON: every AArch64 processor. The second build adds SHA3's three-input logic: Apple from M1,
 * Neoverse from V1 and N2. */
#ifndef LB_KERNEL_ISA_NEON_H
#define LB_KERNEL_ISA_NEON_H

#include <arm_neon.h>

#define VEC_WORDS 2
typedef uint64_t vec __attribute__((vector_size(16)));

#define VEC_HAS_SELECT
VEC_INLINE vec vec_select(vec mask, vec if_set, vec if_clear) {
    return (vec)vbslq_u64((uint64x2_t)mask, (uint64x2_t)if_set, (uint64x2_t)if_clear);
}

#ifdef __ARM_FEATURE_SHA3
#define VEC_HAS_XOR3
VEC_INLINE vec vec_xor3(vec a, vec b, vec c) {
    return (vec)veor3q_u64((uint64x2_t)a, (uint64x2_t)b, (uint64x2_t)c);
}
#endif

#endif
