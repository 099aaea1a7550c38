/* Folded grids against the reference, on every instruction set that runs here. */
#include "dense/cases.h"
#include "engine/dense/dense.h"

#define FOR_EACH_FOLDED_BORDER(border) \
    for (lb_border border = LB_BORDER_TORUS; (border) <= LB_BORDER_REFLECTIVE; (border)++)

static lb_engine_config random_config(uint64_t *seed, lb_isa isa, lb_topology topology) {
    lb_engine_config config = config_for("B3/S23");
    config.isa = isa;
    config.rule = random_rule(seed);
    config.topology = topology;
    return config;
}

/* Folds into `columns`, whether or not the plan would, with junk in every place left unused. */
static void advance_folded(lb_engine *engine, int64_t columns, int64_t generations,
                           uint64_t *seed) {
    const lb_dense *dense = (lb_dense *)engine;
    lb_plan plan = dense->plan;
    plan.fold.columns = columns;
    plan.fold.rows = lb_plan_fold_rows(&plan);
    size_t words = (size_t)lb_plan_measure(&plan).fold;
    lb_folded folded = dense->folded;
    folded.plan = &plan;
    folded.words = aligned_alloc(LB_LINE_WORDS * sizeof(uint64_t), words * sizeof(uint64_t));
    assert_non_null(folded.words);
    for (size_t i = 0; i < words; i++) folded.words[i] = random_next(seed);
    lb_folded_take_in(&folded);
    lb_folded_step(&folded, generations);
    lb_folded_put_back(&folded);
    free(folded.words);
}

static void check_folded(uint64_t *seed, lb_isa isa, lb_topology topology, int64_t generations) {
    lb_engine_config config = random_config(seed, isa, topology);
    int64_t columns = 2 * lb_ceil_div(topology.width, 128);
    if (columns & (columns - 1) || columns == LB_MAX_FOLDED_COLUMNS)
        config.flags = LB_NO_CODE_GENERATION;
    lb_cells soup = soup_for(&config, random_next(seed));
    lb_engine *dense = create_engine(lb_dense_create, &config, &soup);
    lb_engine *reference = create_engine(lb_reference_create, &config, &soup);
    advance_folded(dense, columns, generations, seed);
    advance_engine(reference, generations);
    assert_same_cells(dense, reference, lb_topology_suffix(&topology).text);
    lb_engine_destroy(dense);
    lb_engine_destroy(reference);
    lb_cells_release(&soup);
}

TEST(every_row_length_full_and_ragged) {
    uint64_t seed = 1;
    FOR_EACH_ISA(isa) FOR_EACH_FOLDED_BORDER(border) {
        for (int64_t columns = 2; columns <= LB_MAX_FOLDED_COLUMNS; columns += 2) {
            const int64_t spare[] = {0, random_between(&seed, 1, 127)};
            for (size_t i = 0; i < LB_COUNT(spare); i++) {
                lb_topology topology = {.border = border,
                                        .width = 64 * columns - spare[i],
                                        .height = random_between(&seed, 1, 3 + 100 / columns)};
                check_folded(&seed, isa, topology, random_between(&seed, 1, 4));
            }
        }
    }
}

TEST(rows_go_round_the_ring_at_every_small_height) {
    uint64_t seed = 2;
    FOR_EACH_ISA(isa) FOR_EACH_FOLDED_BORDER(border) {
        for (int64_t height = 1; height <= 34; height++) {
            lb_topology topology = {.border = border,
                                    .width = random_between(&seed, 1, height % 2 ? 4 : 70),
                                    .height = height};
            check_folded(&seed, isa, topology, random_between(&seed, 1, 60));
        }
    }
}

TEST(long_and_short_advances_take_turns) {
    uint64_t seed = 3;
    int folded = 0;
    FOR_EACH_ISA(isa) FOR_EACH_FOLDED_BORDER(border) {
        lb_engine_config config =
            random_config(&seed, isa, (lb_topology){.border = border, .width = 330, .height = 30});
        lb_cells soup = soup_for(&config, seed);
        lb_engine *dense = create_engine(lb_dense_create, &config, &soup);
        lb_engine *reference = create_engine(lb_reference_create, &config, &soup);
        static const int64_t advances[] = {150, 1, 150};
        for (size_t i = 0; i < LB_COUNT(advances); i++) {
            folded += lb_plan_folds(&((lb_dense *)dense)->plan, advances[i], 1);
            advance_engine(dense, advances[i]);
            advance_engine(reference, advances[i]);
            assert_same_cells(dense, reference, lb_isa_name(isa));
        }
        lb_engine_destroy(dense);
        lb_engine_destroy(reference);
        lb_cells_release(&soup);
    }
    assert_true(folded > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_length_full_and_ragged),
        cmocka_unit_test(rows_go_round_the_ring_at_every_small_height),
        cmocka_unit_test(long_and_short_advances_take_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
