/* Plans for grids and machines that are too large to try for real. */
#include "dense/cases.h"
#include "engine/dense/plan.h"

typedef struct problem {
    lb_engine_config config;
    lb_grid grid;
    lb_plan_limits limits;
} problem;

static problem torus(lb_isa isa, int64_t width, int64_t height, int threads, int cores) {
    lb_topology topology = {.border = LB_BORDER_TORUS, .width = width, .height = height};
    return (problem){
        .config = {.isa = isa, .topology = topology, .max_memory = UINT64_MAX},
        .grid = {.topology = topology},
        .limits = {.hardware = {.hardware_threads = cores,
                                .l1_bytes = 32 << 10,
                                .l2_bytes = 1 << 20},
                   .threads = threads,
                   .depth = LB_MAX_DEPTH,
                   .step_cost = 1},
    };
}

static lb_plan plan_for(const problem *self) {
    return lb_plan_choose(&self->grid, &self->config, &self->limits);
}

static double bits_a_cell(const problem *self) {
    lb_plan plan = plan_for(self);
    const lb_topology *size = &self->grid.topology;
    return 8 * lb_plan_measure(&plan).bytes / (double)size->width / (double)size->height;
}

TEST(large_grids_take_little_more_than_a_bit_a_cell) {
    FOR_EACH_ISA(isa) {
        problem square = torus(isa, 65536, 65536, 64, 64), tall = torus(isa, 1, 2000000000, 1, 1);
        problem wide = torus(isa, 2000000000, 40, 4, 4);
        assert_true(bits_a_cell(&square) < 1.25);
        assert_true(bits_a_cell(&wide) < 1.25);
        assert_true(bits_a_cell(&tall) < 1.25);
    }
}

TEST(a_tight_memory_limit_makes_halos_shallower) {
    problem self = torus(LB_ISA_portable, 16384, 16384, 16, 16);
    lb_plan roomy = plan_for(&self);
    self.config.max_memory = 33 << 20;
    lb_plan tight = plan_for(&self);
    assert_true(lb_plan_measure(&roomy).bytes > 33 << 20);
    assert_true(lb_plan_measure(&tight).bytes <= 33 << 20);
    assert_in_range(tight.depth, 2, roomy.depth - 1);
}

TEST(the_ring_fits_the_second_level_cache) {
    FOR_EACH_ISA(isa) {
        for (uint64_t cache = 128 << 10; cache <= 2 << 20; cache *= 2) {
            problem self = torus(isa, 50000, 50000, 1, 1);
            self.limits.hardware.l2_bytes = cache;
            lb_plan plan = plan_for(&self);
            assert_true(8 * lb_plan_measure(&plan).scratch < (double)cache);
            assert_true(plan.depth >= 16);
        }
    }
}

TEST(only_large_grids_are_shared) {
    FOR_EACH_ISA(isa) {
        problem large = torus(isa, 16384, 16384, 16, 2), small = torus(isa, 256, 256, 16, 16);
        problem flat = torus(isa, 10000000, 3, 8, 8);
        assert_int_equal(plan_for(&large).threads, 16);
        assert_int_equal(plan_for(&small).threads, 1);
        assert_int_equal(plan_for(&flat).threads, 8);
    }
}

static bool folds(const problem *self, int64_t generations) {
    lb_plan plan = plan_for(self);
    return lb_plan_folds(&plan, generations, plan.threads);
}

TEST(only_long_advances_of_small_plain_grids_are_folded) {
    FOR_EACH_ISA(isa) {
        const problem small = torus(isa, 330, 330, 1, 1), large = torus(isa, 3300, 3300, 1, 1);
        problem shifted = small, chosen = small, tight = small;
        shifted.grid.topology.shift_x = 1;
        chosen.config.depth = 8;
        lb_plan plan = plan_for(&small);
        tight.config.max_memory = (uint64_t)lb_plan_measure(&plan).bytes - 1;
        assert_true(folds(&small, 10000));
        assert_false(folds(&small, 1));
        assert_false(folds(&large, 10000));
        assert_false(folds(&shifted, 10000));
        assert_false(folds(&chosen, 10000));
        assert_false(folds(&tight, 10000));
    }
}

TEST(a_chosen_shape_is_kept) {
    problem self = torus(LB_ISA_portable, 5000, 5000, 1, 1);
    self.config.tile_width = 500;
    self.config.tile_height = 77;
    self.config.depth = 9;
    lb_plan plan = plan_for(&self);
    assert_int_equal(plan.depth, 9);
    assert_int_equal(plan.tile_height, 77);
    assert_int_equal(lb_plan_column(&plan, 0).area.width, 512);
}

TEST(tiles_cover_the_grid_within_the_memory_measured) {
    uint64_t seed = 1;
    FOR_EACH_ISA(isa) {
        for (int round = 0; round < 40; round++) {
            int64_t width = random_between(&seed, 1, INT64_C(2) << round / 2);
            int64_t height = random_between(&seed, 1, 5000);
            problem self = torus(isa, width, height, (int)random_between(&seed, 1, 20), 8);
            self.grid.open_above = self.grid.open_below = round % 3 == 0;
            lb_plan plan = plan_for(&self);
            lb_plan_size size = lb_plan_measure(&plan);
            lb_tile *tiles = must_allocate((size_t)size.tiles, sizeof *tiles);
            size_t count = lb_plan_tiles(&plan, tiles);
            int64_t cells = 0, halo_words = 0;
            for (const lb_tile *tile = tiles; tile < tiles + count; tile++) {
                cells += tile->area.width * tile->area.height;
                halo_words += lb_plan_halo_words(&plan, tile);
                assert_true(tile->position >= 0 && tile->position < 1);
            }
            assert_int_equal(cells, width * height);
            assert_true(tiles->position == 0);
            assert_true((double)count <= size.tiles && (double)halo_words <= size.halos);
            free(tiles);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_grids_take_little_more_than_a_bit_a_cell),
        cmocka_unit_test(a_tight_memory_limit_makes_halos_shallower),
        cmocka_unit_test(the_ring_fits_the_second_level_cache),
        cmocka_unit_test(only_large_grids_are_shared),
        cmocka_unit_test(only_long_advances_of_small_plain_grids_are_folded),
        cmocka_unit_test(a_chosen_shape_is_kept),
        cmocka_unit_test(tiles_cover_the_grid_within_the_memory_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
