/* Published facts about famous patterns, on every back end. */
#include "support/universe.h"

static lb_universe *on_torus(const char *pattern, const char *backend, int64_t side) {
    return universe_of(pattern,
                       WITH(.width = side, .height = side, .x = "0", .y = "0", .backend = backend));
}

static void assert_period(const char *pattern, const char *backend, uint64_t period) {
    lb_universe *universe = on_torus(pattern, backend, 40);
    uint64_t start = digest_of(universe);
    for (uint64_t generation = 1; generation <= period; generation++) {
        advance_by(universe, 1);
        assert_int_equal(digest_of(universe) == start, generation == period);
    }
    lb_universe_destroy(universe);
}

TEST(still_lifes_oscillators_and_a_glider_come_back) {
    for (size_t i = 0; lb_backend_name(i); i++) {
        assert_period("beehive", lb_backend_name(i), 1);
        assert_period("toad", lb_backend_name(i), 2);
        assert_period("pulsar", lb_backend_name(i), 3);
        assert_period("glider", lb_backend_name(i), 4 * 40);
    }
}

TEST(the_r_pentomino_settles_as_116_cells) {
    for (size_t i = 0; lb_backend_name(i); i++) {
        lb_universe *grid = on_torus("r-pentomino", lb_backend_name(i), 560);
        lb_universe *plane = universe_of("r-pentomino", WITH(.backend = lb_backend_name(i)));
        advance_by(grid, 1103);
        advance_by(plane, 1103);
        assert_int_equal(quantity_of(grid, LB_POPULATION), 116);
        assert_int_equal(digest_of(grid), digest_of(plane));
        lb_universe_destroy(grid);
        lb_universe_destroy(plane);
    }
}

TEST(gospers_gun_adds_a_glider_every_30_generations) {
    for (size_t i = 0; lb_backend_name(i); i++) {
        lb_universe *universe = on_torus("gosper-gun", lb_backend_name(i), 200);
        for (int64_t gliders = 0; gliders < 6; gliders++, advance_by(universe, 30))
            assert_int_equal(quantity_of(universe, LB_POPULATION), 36 + 5 * gliders);
        lb_universe_destroy(universe);
    }
}

TEST(the_replicator_doubles_in_highlife) {
    for (size_t i = 0; lb_backend_name(i); i++) {
        lb_universe *universe = on_torus("replicator", lb_backend_name(i), 100);
        assert_string_equal(info_of(universe).rule, "B36/S23");
        assert_int_equal(quantity_of(universe, LB_POPULATION), 12);
        advance_by(universe, 12);
        assert_int_equal(quantity_of(universe, LB_POPULATION), 24);
        assert_bounds(universe, (lb_rect){-2, -2, 9, 9});
        lb_universe_destroy(universe);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_lifes_oscillators_and_a_glider_come_back),
        cmocka_unit_test(the_r_pentomino_settles_as_116_cells),
        cmocka_unit_test(gospers_gun_adds_a_glider_every_30_generations),
        cmocka_unit_test(the_replicator_doubles_in_highlife),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
