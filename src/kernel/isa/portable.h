/* Plain 64-bit words, for any processor. A one-lane vector, so that kernels can index it. */
#ifndef LB_KERNEL_ISA_PORTABLE_H
#define LB_KERNEL_ISA_PORTABLE_H

#define VEC_WORDS 1
typedef uint64_t vec __attribute__((vector_size(8)));

#endif
