/* Cells held a byte each, to which trees and rasters are compared. */
#ifndef TESTS_PATTERN_MODEL_H
#define TESTS_PATTERN_MODEL_H

#include "pattern/cells.h"
#include "support/test.h"

#define PLENTY (UINT64_C(1) << 30)
#define ALL_PARTS (LB_SUMMARY_POPULATION | LB_SUMMARY_BOUNDS | LB_SUMMARY_DIGEST)

typedef struct model {
    lb_rect area;
    uint8_t *alive; /* the caller frees it */
} model;

/* About one cell in `rarity` is alive. */
model model_random(uint64_t *seed, lb_rect area, uint64_t rarity);
bool model_cell(const model *cells, int64_t x, int64_t y);

/* The raster borrows the model. */
lb_cells model_as_raster(model *cells);
lb_cells model_as_tree(const model *cells);

/* Compares every cell in and around the model's area. */
void assert_holds_model(const lb_cells *got, const model *wanted);
void assert_window(const lb_cells *got, const model *wanted, lb_rect window);

lb_summary summarised(const lb_cells *cells, int threads);
void assert_same_summary(const lb_summary *got, const lb_summary *wanted);

#endif
