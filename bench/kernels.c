/* The dense engine's inner loop alone, on rows that stay in the first-level cache. Each kind of
 * circuit computes B3/S23, so the differences are the price of generality. */
#include <stdalign.h>
#include <string.h>

#include "kernel/step.h"
#include "suite.h"

enum { COLUMNS = 16, ROWS = 20, ROWS_READ = ROWS + 2, WIDEST_VECTOR_WORDS = 8 };

typedef struct workbench {
    alignas(64) uint64_t lanes[ROWS_READ * (COLUMNS + LB_GHOSTS) * WIDEST_VECTOR_WORDS];
    uint64_t before[ROWS_READ * COLUMNS * WIDEST_VECTOR_WORDS];
    uint64_t after[ROWS * COLUMNS * WIDEST_VECTOR_WORDS];
    const lb_lane_kernels *layout;
    lb_step_fn step;
    lb_circuit circuit;
    int64_t width;
} workbench;

static const struct {
    const char *name;
    lb_circuit_kind kind;
} CIRCUITS[] = {
    {"life", LB_CIRCUIT_LIFE}, {"life-like", LB_CIRCUIT_LIFE_LIKE}, {"table", LB_CIRCUIT_TABLE}};

static lb_lane_rows rows_of(workbench *self, size_t count) {
    return (lb_lane_rows){self->lanes, COLUMNS, count};
}

static unsigned cell_at(const uint64_t *packed, int64_t width, int64_t x, int64_t y) {
    int64_t bit = y * width + lb_floor_mod(x, width);
    return packed[bit / 64] >> bit % 64 & 1;
}

static void step_rows(workbench *self) {
    const lb_lane_rows rows = rows_of(self, ROWS);
    self->step(&self->circuit, &rows, (lb_row_ends){0});
}

/* Loads the rows from `before`, and holds one step of them to the rule, cell by cell. */
static lb_status check_step(workbench *self, lb_error *error) {
    size_t stride = lb_words_for(self->width);
    self->layout->interleave(self->before, stride, rows_of(self, ROWS_READ));
    step_rows(self);
    self->layout->deinterleave(rows_of(self, ROWS), self->after, stride);
    for (int64_t y = 0; y < ROWS; y++) {
        for (int64_t x = 0; x < self->width; x++) {
            unsigned block = 0, alive = cell_at(self->before, self->width, x, y + 1);
            for (int64_t i = 0; i < 9; i++)
                block += cell_at(self->before, self->width, x + i % 3 - 1, y + i / 3);
            if (cell_at(self->after, self->width, x, y) != (block == 3 || (alive && block == 4)))
                return wrong_answer(error, "the kernel breaks the rule");
        }
    }
    return LB_OK;
}

static lb_status time_kernel(suite_state *state, benchmark_case which, lb_error *error) {
    static workbench self;
    lb_isa isa = (lb_isa)(which.variant / LB_COUNT(CIRCUITS));
    const lb_rule life = lb_rule_life();
    lb_circuit_init(&self.circuit, &life);
    self.layout = lb_lane_kernels_for(isa);
    self.step = lb_step_for(isa, CIRCUITS[which.variant % LB_COUNT(CIRCUITS)].kind);
    self.width = COLUMNS * self.layout->vector_bits;
    for (size_t i = 0; i < LB_COUNT(self.before); i++) self.before[i] = lb_mix64(i + 1);
    size_t stride = lb_words_for(self.width);

    /* The loop never refreshes the last two rows, so its states are not those of any grid. The
     * kernel is checked on a soup, and again on whatever the loop leaves. */
    LB_TRY(check_step(&self, error));
    self.layout->interleave(self.before, stride, rows_of(&self, ROWS_READ));
    while (suite_running(state)) step_rows(&self);
    suite_rate(state, CELL_RATE, (double)self.width * ROWS);
    self.layout->deinterleave(rows_of(&self, ROWS_READ), self.before, stride);
    return check_step(&self, error);
}

void add_kernel_benchmarks(void) {
    for (size_t variant = 0; variant < LB_ISA_COUNT * LB_COUNT(CIRCUITS); variant++) {
        lb_isa isa = (lb_isa)(variant / LB_COUNT(CIRCUITS));
        if (lb_isa_is_supported(isa))
            add_benchmark(SUITE_LOOPED, time_kernel, (benchmark_case){NULL, variant},
                          "kernel/%s/%s", lb_isa_name(isa),
                          CIRCUITS[variant % LB_COUNT(CIRCUITS)].name);
    }
}
