/* The dense engine's kernels, cell by cell, on rows that lie between guard pages. */
#include <sys/mman.h>
#include <unistd.h>

#include "kernel/jit/life_like.h"
#include "kernel/step.h"
#include "support/grid.h"

enum { ROWS = 4, ROWS_READ = ROWS + 2 };

typedef struct guarded {
    char *pages;
    size_t page_bytes;
    uint64_t *words;
} guarded;

/* The words touch the guard page after them if `at_end`, else the one before. */
static guarded guard(size_t words, bool at_end) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), bytes = words * sizeof(uint64_t);
    size_t inside = (bytes + page - 1) / page * page;
    char *pages = mmap(NULL, inside + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    assert_int_equal(mprotect(pages + page, inside, PROT_READ | PROT_WRITE), 0);
    return (guarded){pages, inside + 2 * page,
                     (uint64_t *)(pages + page + (at_end ? inside - bytes : 0))};
}

typedef struct bench {
    lb_isa isa;
    const lb_lane_kernels *layout;
    size_t columns, stride;
    int64_t width;
    guarded before, after, lanes;
} bench;

static bench bench_for(lb_isa isa, size_t columns, bool at_end) {
    const lb_lane_kernels *layout = lb_lane_kernels_for(isa);
    size_t vector_words = (size_t)layout->vector_bits / 64, stride = columns * vector_words;
    return (bench){isa,
                   layout,
                   columns,
                   stride,
                   64 * (int64_t)stride,
                   guard(ROWS_READ * stride, at_end),
                   guard(ROWS * stride, at_end),
                   guard(ROWS_READ * (columns + LB_GHOSTS) * vector_words, at_end)};
}

static void release(const bench *self) {
    munmap(self->before.pages, self->before.page_bytes);
    munmap(self->after.pages, self->after.page_bytes);
    munmap(self->lanes.pages, self->lanes.page_bytes);
}

static lb_lane_rows rows_of(const bench *self, size_t count) {
    return (lb_lane_rows){self->lanes.words, self->columns, count};
}

static unsigned bit_at(const uint64_t *words, int64_t bit) {
    return words[bit / 64] >> bit % 64 & 1;
}

static void load_soup(const bench *self, uint64_t *seed) {
    for (size_t i = 0; i < ROWS_READ * self->stride; i++) self->before.words[i] = random_next(seed);
    self->layout->interleave(self->before.words, self->stride, rows_of(self, ROWS_READ));
}

static unsigned neighbourhood_at(const bench *self, lb_row_ends ends, int64_t x, int64_t top) {
    unsigned neighbourhood = 0;
    for (int64_t i = 0; i < 9; i++) {
        int64_t column = x + i % 3 - 1, wrapped = (column + self->width) & (self->width - 1);
        unsigned cell = bit_at(self->before.words, (top + i / 3) * self->width + wrapped);
        neighbourhood =
            neighbourhood << 1 | (ends.closed && column != wrapped ? ends.wall & 1 : cell);
    }
    return neighbourhood;
}

/* Steps soups until each cell of the kernels' 2x2 squares has met all 512 neighbourhoods. */
static void check_steps(const bench *self, const lb_rule *rule, const lb_circuit *circuit,
                        uint64_t *seed) {
    static const lb_row_ends all_ends[] = {{false, 0}, {true, 0}, {true, UINT64_MAX}};
    bool seen[2][2][LB_NEIGHBOURHOODS] = {0};
    for (size_t unseen = sizeof seen / sizeof(bool), turn = 0;
         unseen > 0 || turn < LB_COUNT(all_ends); turn++) {
        lb_row_ends ends = all_ends[turn % LB_COUNT(all_ends)];
        lb_lane_rows rows = rows_of(self, ROWS);
        load_soup(self, seed);
        lb_step_for(self->isa, circuit->kind)(circuit, &rows, ends);
        self->layout->deinterleave(rows, self->after.words, self->stride);
        for (int64_t y = 0; y < ROWS; y++) {
            for (int64_t x = 0; x < self->width; x++) {
                unsigned neighbourhood = neighbourhood_at(self, ends, x, y);
                if (bit_at(self->after.words, y * self->width + x) !=
                    lb_rule_next(rule, neighbourhood))
                    fail_test("%s on %s, %zu columns: neighbourhood %03o at x = %lld", rule->name,
                              lb_isa_name(self->isa), self->columns, neighbourhood, (long long)x);
                unseen -= !seen[y % 2][x % 2][neighbourhood];
                seen[y % 2][x % 2][neighbourhood] = true;
            }
        }
    }
}

#define FOR_EACH_KERNEL(isa, columns)                                                         \
    FOR_EACH_ISA(isa)                                                                         \
    for (size_t columns = LB_MIN_COLUMNS; (columns) <= lb_lane_kernels_for(isa)->max_columns; \
         (columns) *= 2)

static void check_rule(const char *name, lb_circuit_kind kind, bool generate) {
    uint64_t seed = 1;
    lb_rule rule = config_for(name).rule;
    FOR_EACH_KERNEL(isa, columns) {
        lb_circuit circuit;
        lb_circuit_init(&circuit, &rule);
        assert_int_equal(circuit.kind, kind);
        if (generate) lb_circuit_generate(&circuit, isa);
        if (generate && !circuit.code) continue;
        bench self = bench_for(isa, columns, random_next(&seed) & 1);
        check_steps(&self, &rule, &circuit, &seed);
        release(&self);
        lb_circuit_release(&circuit);
    }
}

static const char *const LIFE_LIKE[] = {"B36/S23", "B01245/S01278", "B3678/S34678", "B028/S1358"};

TEST(life_on_every_neighbourhood) { check_rule("B3/S23", LB_CIRCUIT_LIFE, false); }

TEST(life_like_rules_on_every_neighbourhood) {
    for (size_t i = 0; i < LB_COUNT(LIFE_LIKE); i++)
        check_rule(LIFE_LIKE[i], LB_CIRCUIT_LIFE_LIKE, false);
}

TEST(generated_code_on_every_neighbourhood) {
    lb_isa isa;
    if (lb_isa_for_backend("avx512", &isa, NULL) != LB_OK) skip();
    lb_circuit circuit;
    lb_rule rule = config_for(LIFE_LIKE[0]).rule;
    lb_circuit_init(&circuit, &rule);
    lb_circuit_generate(&circuit, isa);
    assert_non_null(circuit.code);
    lb_circuit_release(&circuit);
    for (size_t i = 0; i < LB_COUNT(LIFE_LIKE); i++)
        check_rule(LIFE_LIKE[i], LB_CIRCUIT_LIFE_LIKE, true);
}

TEST(tables_on_every_neighbourhood) {
    check_rule("B2/S34H", LB_CIRCUIT_TABLE, false);
    check_rule("MAP9bFlIkpYt5HfavHYMD5hzcS7hsPRxCcQPDRMQYnrLx"
               "571dR+RG/OwqPYEXNhEOV4G8zOppZ2LmEWxunJLZm/NQ",
               LB_CIRCUIT_TABLE, false);
}

TEST(interleaving_puts_each_cell_in_its_lane) {
    uint64_t seed = 2;
    FOR_EACH_KERNEL(isa, columns) {
        for (int at_end = 0; at_end <= 1; at_end++) {
            bench self = bench_for(isa, columns, at_end);
            load_soup(&self, &seed);
            int64_t count = (int64_t)columns, bits = self.layout->vector_bits;
            for (int64_t x = 0; x < self.width; x++)
                if (bit_at(self.lanes.words, (1 + x % count) * bits + x / count) !=
                    bit_at(self.before.words, x))
                    fail_test("%s, %zu columns: cell %lld", lb_isa_name(isa), columns,
                              (long long)x);

            size_t x = (size_t)random_between(&seed, 0, self.width - 1);
            self.layout->set_cells(rows_of(&self, ROWS), x, UINT64_MAX);
            for (size_t y = 0; y < ROWS; y++)
                self.before.words[y * self.stride + x / 64] |= UINT64_C(1) << x % 64;
            self.layout->deinterleave(rows_of(&self, ROWS), self.after.words, self.stride);
            assert_memory_equal(self.after.words, self.before.words,
                                ROWS * self.stride * sizeof(uint64_t));
            release(&self);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(life_on_every_neighbourhood),
        cmocka_unit_test(life_like_rules_on_every_neighbourhood),
        cmocka_unit_test(generated_code_on_every_neighbourhood),
        cmocka_unit_test(tables_on_every_neighbourhood),
        cmocka_unit_test(interleaving_puts_each_cell_in_its_lane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
