/* Counting live cells without a population-count instruction, which x86-64 need not have. */
#ifndef LB_PATTERN_COUNT_H
#define LB_PATTERN_COUNT_H

#include <stddef.h>
#include <stdint.h>

/* The most rows, and words in a row, that lb_count_blocks takes at once. */
enum { LB_BLOCK_ROWS = 16, LB_BLOCK_WORDS = 1024 };

uint64_t lb_count_cells(const uint64_t *words, size_t count);

/* Adds to counts[i] the live cells of columns i * 2^zoom to (i + 1) * 2^zoom - 1. The rows follow
 * each other without gaps, and there are at most 2^zoom of them. Every block that the words touch
 * needs a count. */
void lb_count_blocks(const uint64_t *words, size_t row_words, size_t rows, int zoom,
                     uint64_t *counts);

/* The shades of pixels with these counts, in which one cell makes a density of `cell_density`. */
void lb_shade_counts(const uint64_t *counts, size_t pixels, double cell_density, uint8_t *shades);

#endif
