/* Any rule at all, bitsliced: table_next takes the nine cells of a block in reading order. */
#ifndef LB_KERNEL_TRUTH_TABLE_H
#define LB_KERNEL_TRUTH_TABLE_H

#include "kernel/circuit.h"
#include "kernel/lookup.h"
#include "kernel/shuffle.h"

#if defined(__AVX512VBMI__) || (VEC_WORDS == 2 && defined(__aarch64__))

/* Bit j of each byte of vector i trades places with bit i of that byte of vector j. */
VEC_INLINE void transpose_bytes(vec v[8]) {
#pragma GCC unroll 3
    for (int digit = 0; digit < 3; digit++) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            if (!(i >> digit & 1)) vec_exchange(&v[i], &v[i | 1 << digit], digit);
    }
}

/* Where one instruction looks bytes up in a table of 64, six of the cells become its index. */
VEC_INLINE vec table_next(const lb_circuit *circuit, const vec block[9]) {
    vec v[8] = {block[8], block[7], block[6], block[5], block[4], block[3], block[4], block[3]};
    transpose_bytes(v);
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) v[i] = (vec)pick_of_64(circuit->by_lower_six, (vec_bytes)v[i]);
    transpose_bytes(v);
#pragma GCC unroll 3
    for (size_t cell = 3; cell > 0; cell--) {
#pragma GCC unroll 4
        for (size_t i = 0; i < (size_t)1 << (cell - 1); i++)
            v[i] = vec_select(block[cell - 1], v[2 * i + 1], v[2 * i]);
    }
    return v[0];
}

#else

/* Folds 2^cells terms into one, by Horner's rule in each of the cells before `end`. */
VEC_INLINE vec fold_terms(vec *terms, const vec *end, size_t cells) {
#pragma GCC unroll 4
    for (size_t left = cells; left > 0; left--) {
        end--;
#pragma GCC unroll 8
        for (size_t i = 0; i < (size_t)1 << (left - 1); i++)
            terms[i] = vec_add_product(terms[2 * i], *end, terms[2 * i + 1]);
    }
    return terms[0];
}

/* An exclusive or of products, which takes two gates for each choice where a select takes three. */
static inline vec table_next(const lb_circuit *circuit, const vec block[9]) {
    vec south = block[7], corner = block[8];
    const vec of_corner[4] = {{0}, ~corner, corner, ~(vec){0}};
    vec of_both[16], outer[16];
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; i++)
        of_both[i] = vec_add_product(of_corner[i % 4], south, of_corner[i / 4 ^ i % 4]);
#pragma GCC unroll 1
    for (size_t i = 0; i < 16; i++) {
        vec inner[8];
#pragma GCC unroll 8
        for (size_t j = 0; j < 8; j++) /* a factor times 8 is an offset that x86 can scale */
            inner[j] =
                vec_load((const char *)of_both + (size_t)circuit->factors[8 * i + j] * VEC_WORDS);
        outer[i] = fold_terms(inner, block + 7, 3);
    }
    return fold_terms(outer, block + 4, 4);
}

#endif

#endif
