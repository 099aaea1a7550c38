/* The instruction sets that kernels are built for, and the choice among them at run time.
 *
 * Each file in kernel/simd/ is compiled once per instruction set, and defines one table of
 * functions named LB_KERNELS(family). Its header declares them all with LB_DECLARE_KERNELS. */
#ifndef LB_KERNEL_ISA_H
#define LB_KERNEL_ISA_H

#include <lifebench/lifebench.h>
#include <stdbool.h>

/* Slowest first. X(suffix, back end, name, ...): a back end runs the last of its builds that the
 * processor supports. cmake/Kernels.cmake has each one's compiler flags. */
#if defined(__x86_64__)
#define LB_EACH_ISA(X, ...)                          \
    X(portable, "portable", "portable", __VA_ARGS__) \
    X(sse2, "sse2", "sse2", __VA_ARGS__)             \
    X(avx2, "avx2", "avx2", __VA_ARGS__)             \
    X(avx512, "avx512", "avx512", __VA_ARGS__)       \
    X(avx512_gfni, "avx512", "avx512-gfni", __VA_ARGS__)
#elif defined(__aarch64__)
#define LB_EACH_ISA(X, ...)                          \
    X(portable, "portable", "portable", __VA_ARGS__) \
    X(neon, "neon", "neon", __VA_ARGS__)             \
    X(neon_sha3, "neon", "neon-sha3", __VA_ARGS__)
#else
#define LB_EACH_ISA(X, ...) X(portable, "portable", "portable", __VA_ARGS__)
#endif

#define LB_ISA_ENUMERATOR(suffix, ...) LB_ISA_##suffix,
typedef enum lb_isa { LB_EACH_ISA(LB_ISA_ENUMERATOR, 0) LB_ISA_COUNT } lb_isa;

bool lb_isa_is_supported(lb_isa isa);
const char *lb_isa_name(lb_isa isa);
const char *lb_isa_backend(lb_isa isa);

/* The build for a back end's name; NULL and "auto" mean the fastest. "scalar" has no kernels, so
 * the caller deals with it first. */
lb_status lb_isa_for_backend(const char *backend, lb_isa *isa, lb_error *error);

#define LB_KERNELS_EXTERN(suffix, backend, name, family) extern const family family##_##suffix;
#define LB_KERNELS_ADDRESS(suffix, backend, name, family) &family##_##suffix,

/* For a struct type `family`, declares each build's table and `family_for(isa)`. */
#define LB_DECLARE_KERNELS(family)                                                       \
    LB_EACH_ISA(LB_KERNELS_EXTERN, family)                                               \
    static inline const family *family##_for(lb_isa isa) {                               \
        static const family *const builds[] = {LB_EACH_ISA(LB_KERNELS_ADDRESS, family)}; \
        return builds[isa];                                                              \
    }

#define LB_KERNELS_PASTE(family, suffix) family##_##suffix
#define LB_KERNELS_EXPAND(family, suffix) LB_KERNELS_PASTE(family, suffix)
#define LB_KERNELS(family) LB_KERNELS_EXPAND(family, LB_ISA_SUFFIX)

#endif
