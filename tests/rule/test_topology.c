#include "rule/topology.h"
#include "support/test.h"

static lb_topology parsed(const char *suffix) {
    lb_topology topology;
    assert_ok(lb_topology_parse(suffix, &topology, &error));
    return topology;
}

static void assert_suffix(lb_topology topology, const char *wanted) {
    lb_suffix suffix = lb_topology_suffix(&topology);
    assert_string_equal(suffix.text, wanted);
}

TEST(prints_suffixes_as_golly_does) {
    const char *cases[][2] = {
        {"", ""},
        {"T0,0", ""},
        {"t10", ":T10,10"},
        {"T 10, 8", ":T10,8"},
        {"T0,68", ":T0,68"},
        {"P,10", ":P0,10"},
        {"T10+13,8", ":T10+3,8"},
        {"T10-13,8", ":T10-3,8"},
        {"T10,8+8", ":T10,8"},
        {"K10,8", ":K10,8*"},
        {"K10*-2,8", ":K10*+1,8"},
        {"K9*+1,8", ":K9*,8"},
        {"K9,8*+1", ":K9,8*+1"},
        {"C10,3", ":C10,3"},
        {"S7", ":S7"},
        {"T2000000000-1999999999,2000000000", ":T2000000000-1999999999,2000000000"}};
    for (size_t i = 0; i < LB_COUNT(cases); i++) assert_suffix(parsed(cases[i][0]), cases[i][1]);
}

TEST(puts_each_mark_in_its_field) {
    assert_int_equal(parsed("T10+3,8").shift_x, 3);
    assert_int_equal(parsed("T10,8-2").shift_y, -2);
    assert_true(parsed("K10,8*").twisted_sides);
    assert_false(parsed("K10*,8").twisted_sides);
    assert_false(parsed("T10,8").twisted_sides);
    lb_topology odd = parsed("P7,4");
    assert_int_equal(lb_topology_grid(&odd).x, -3);
    assert_int_equal(lb_topology_grid(&odd).y, -2);
}

TEST(refuses_grids_that_cannot_exist) {
    const char *junk[] = {"Q10",
                          "10,10",
                          "T10x10",
                          "T10 10",
                          "T10,10,10",
                          "T-5,5",
                          "T10*,8",
                          "P10+1,8",
                          "T10+1,8+1",
                          "T0,8+1",
                          "K10*,8*",
                          "K10+1,8*",
                          "K0,8",
                          "C8,0",
                          "S0",
                          "S10,9",
                          "T5+99999999999999999999999,5"};
    lb_topology topology;
    for (size_t i = 0; i < LB_COUNT(junk); i++)
        assert_fails(lb_topology_parse(junk[i], &topology, &error), LB_ERROR_ARGUMENT, "border");
    assert_fails(lb_topology_parse("T2000000001,1", &topology, &error), LB_ERROR_LIMIT,
                 "2000000000");
    assert_fails(lb_topology_parse("P1,99999999999999999999999", &topology, &error), LB_ERROR_LIMIT,
                 "size");
}

TEST(normalising_drops_what_a_border_lacks) {
    lb_topology topology = {LB_BORDER_ALIVE, 10, 8, 3, 1, true};
    assert_ok(lb_topology_normalise(&topology, &error));
    assert_suffix(topology, ":P10,8");
    assert_false(topology.twisted_sides);
    topology.width = 0;
    assert_fails(lb_topology_normalise(&topology, &error), LB_ERROR_ARGUMENT, "alive border");
}

TEST(reads_border_names) {
    lb_border border;
    for (lb_border wanted = LB_BORDER_TORUS; wanted <= LB_BORDER_SPHERE; wanted++) {
        assert_ok(lb_border_parse(lb_border_name(wanted), &border, &error));
        assert_int_equal(border, wanted);
    }
    const char *aliases[][2] = {{"Toroidal", "torus"},
                                {"WRAP", "torus"},
                                {"death", "dead"},
                                {"bounded", "dead"},
                                {"cross_surface", "cross-surface"}};
    for (size_t i = 0; i < LB_COUNT(aliases); i++) {
        assert_ok(lb_border_parse(aliases[i][0], &border, &error));
        assert_string_equal(lb_border_name(border), aliases[i][1]);
    }
    assert_fails(lb_border_parse("sideways", &border, &error), LB_ERROR_ARGUMENT,
                 "border 'sideways'");
    assert_fails(lb_border_parse("", &border, &error), LB_ERROR_ARGUMENT, "border");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_suffixes_as_golly_does),
        cmocka_unit_test(puts_each_mark_in_its_field),
        cmocka_unit_test(refuses_grids_that_cannot_exist),
        cmocka_unit_test(normalising_drops_what_a_border_lacks),
        cmocka_unit_test(reads_border_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
