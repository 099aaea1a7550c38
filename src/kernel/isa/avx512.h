/* AVX-512 F, BW, DQ and VL: Intel from Skylake-X. The second build adds GFNI, VBMI, VBMI2, BITALG
 * and VPOPCNTDQ: Intel from Ice Lake, AMD from Zen 4. */
#ifndef LB_KERNEL_ISA_AVX512_H
#define LB_KERNEL_ISA_AVX512_H

#include <immintrin.h>

#define VEC_WORDS 8
typedef uint64_t vec __attribute__((vector_size(64)));

/* Any function of three inputs: bit 4a + 2b + c of `table` is the result. Compilers do not find
 * these by themselves. */
#define VEC_TERNARY(table, a, b, c) \
    ((vec)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

#define VEC_HAS_XOR3
VEC_INLINE vec vec_xor3(vec a, vec b, vec c) { return VEC_TERNARY(0x96, a, b, c); }

#define VEC_HAS_SELECT
VEC_INLINE vec vec_select(vec mask, vec if_set, vec if_clear) {
    return VEC_TERNARY(0xb8, if_clear, mask, if_set);
}

VEC_INLINE vec vec_majority(vec a, vec b, vec c) { return VEC_TERNARY(0xe8, a, b, c); }

#define VEC_SLIDE(a, b, by) ((vec)_mm512_alignr_epi64((__m512i)(b), (__m512i)(a), by))

#ifdef __AVX512VBMI2__
#define VEC_HAS_FUNNEL
VEC_INLINE vec vec_funnel_up(vec v, vec from) {
    return (vec)_mm512_shldi_epi64((__m512i)v, (__m512i)from, 1);
}

VEC_INLINE vec vec_funnel_down(vec v, vec from) {
    return (vec)_mm512_shrdi_epi64((__m512i)v, (__m512i)from, 1);
}
#endif

#endif
