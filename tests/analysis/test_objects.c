/* Codes, names, speeds, and where one object ends and the next begins. */
#include "analysis/asking.h"

TEST(periodic_objects_get_their_code_name_and_speed) {
    static const struct {
        const char *pattern, *code, *name, *speed;
        lb_kind kind;
        int period, dx, dy;
    } cases[] = {
        {"beehive", "xs6_696", "beehive", "", LB_KIND_STILL_LIFE, 1, 0, 0},
        {"toad", "xp2_7e", "toad", "", LB_KIND_OSCILLATOR, 2, 0, 0},
        {"pentadecathlon", "xp15_4r4z4r4", "pentadecathlon", "", LB_KIND_OSCILLATOR, 15, 0, 0},
        {"bo$2bo$3o!", "xq4_153", "glider", "c/4 diagonal", LB_KIND_SPACESHIP, 4, 1, 1},
        {"bo2bo$o$o3bo$4o!", "xq4_6frc", "lightweight spaceship", "c/2 orthogonal",
         LB_KIND_SPACESHIP, 4, -2, 0},
        /* Found by zdr. */
        {"b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!", "xq10_o5995ozes88sezw33",
         "copperhead", "c/10 orthogonal", LB_KIND_SPACESHIP, 10, 0, -1},
        {"x = 2, y = 4, rule = B2/S\nbo$o$o$bo!", "xq1_69", "", "c orthogonal", LB_KIND_SPACESHIP,
         1, -1, 0},
        /* A name belongs to B3/S23. */
        {"x = 2, y = 2, rule = B36/S23\n2o$2o!", "xs4_33", "", "", LB_KIND_STILL_LIFE, 1, 0, 0},
    };
    for (size_t i = 0; i < LB_COUNT(cases); i++) {
        answer got = ask(cases[i].pattern, NULL);
        assert_string_equal(got.code, cases[i].code);
        assert_string_equal(got.name, cases[i].name);
        assert_string_equal(got.speed, cases[i].speed);
        assert_int_equal(got.info.kind, cases[i].kind);
        assert_int_equal(got.info.period, cases[i].period);
        assert_int_equal(got.info.dx, cases[i].dx);
        assert_int_equal(got.info.dy, cases[i].dy);
        assert_int_equal(got.info.lifespan, 0);
    }
}

static lb_universe *transformed(lb_universe *universe, unsigned symmetry) {
    enum { SIDE = 128 };
    const lb_rect area = {-32, -32, SIDE, SIDE};
    static uint8_t cells[SIDE][SIDE], turned[SIDE][SIDE];
    assert_ok(lb_universe_read(universe, area, cells[0], SIDE, &error));
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int from_x = symmetry & 1 ? SIDE - 1 - x : x, from_y = symmetry & 2 ? SIDE - 1 - y : y;
            turned[y][x] = symmetry & 4 ? cells[from_x][from_y] : cells[from_y][from_x];
        }
    }
    lb_universe *copy;
    assert_ok(lb_universe_create(NULL, NULL, &copy, &error));
    assert_ok(lb_universe_write(copy, area, turned[0], SIDE, &error));
    return copy;
}

TEST(catagolues_codes_come_back_from_any_phase_and_orientation) {
    static const char *const codes[] = {"xs14_g88m952z121",
                                        "xp2_31a08zy0123cko",
                                        "xp30_w33z8kqrqk8zzzx33",
                                        "xp8_gk2gb3z11",
                                        "xq16_gcbgzvgg826frc",
                                        "xp46_330279cx1aad3zx4e93x855bcy8cc",
                                        "xq4_27dee6z4eb776",
                                        "xs31_69b8b96z25t1t52zx1",
                                        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"};
    for (size_t i = 0; i < LB_COUNT(codes); i++) {
        lb_universe *universe = universe_of(codes[i], NULL);
        char alone[128] = "";
        list_object(alone, sizeof alone, 1, codes[i]);
        for (unsigned symmetry = 0; symmetry < 8; symmetry++) {
            advance_by(universe, 1);
            lb_universe *turned = transformed(universe, symmetry);
            answer got = ask_universe(turned, NULL);
            assert_string_equal(got.code, codes[i]);
            assert_string_equal(got.objects, alone);
            lb_universe_destroy(turned);
        }
        lb_universe_destroy(universe);
    }
}

TEST(long_gaps_are_coded_and_vast_ones_are_oversized) {
    assert_string_equal(ask("2o41b2o$2o41b2o!", NULL).code, "xs8_33yzw33");
    assert_string_equal(ask("2o80b2o$2o80b2o200$2o$2o!", NULL).objects, "3 xs4_33");
    assert_string_equal(ask("2o$2o90000$90000b2o$90000b2o!", NULL).code, "ov_s8");
}

TEST(a_code_uses_only_the_rules_symmetries) {
    /* Nothing changes. The hexagonal neighbourhood has a half turn and the diagonal mirrors. */
    const lb_universe_options *square = WITH(.rule = "B/S012345678"),
                              *hexagonal = WITH(.rule = "B/S0123456H");
    assert_string_equal(ask("bo$o!", square).code, "xs2_12");
    assert_string_equal(ask("bo$o!", WITH(.rule = "B6/S0123456H")).code, "xs2_21");
    assert_string_equal(ask("o$bo!", WITH(.rule = "B6/S0123456H")).code, "xs2_12");
    /* What counts is the rule's table, not its spelling. */
    assert_string_equal(ask("bo$o!", hexagonal).code, "xs2_12");
}

TEST(a_strobing_rule_is_coded_in_its_even_generations) {
    const lb_universe_options *strobing = WITH(.rule = "B013/S0");
    lb_universe *universe = universe_of("xp2_577", strobing);
    for (int generation = 0; generation < 2; generation++, advance_by(universe, 1)) {
        answer got = ask_universe(universe, NULL);
        assert_string_equal(got.code, "xp2_577");
        assert_int_equal(got.info.period, 2);
    }
    lb_universe_destroy(universe);
}

TEST(pseudo_objects_come_apart_and_true_ones_do_not) {
    static const char *const cases[][2] = {
        {"2ob2o$2ob2o!", "2 xs4_33"},
        {"2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 xp2_7"},
        {"xs24_g8o653wggz11wokc321", "2 xs12_g8o653z11"},
        {"xs10_32qr", "1 xs10_32qr"}, /* the table needs the block */
        {"xs6_39c", "1 xs6_39c"},
        {"2o$o$3bo$2b2o!", "1 xp2_318c"},
        /* Gabriel Nivasch's still lifes, which have no cut into two, and none into three. */
        {"6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!",
         "2 xs6_bd, 2 xs8_32qk, 1 xs4_33"},
        {"8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!",
         "1 xs15_321e8gzxbd, 1 xs4_33, 1 xs6_bd, 1 xs9_4aar"},
        {"bo4bo$2bo4bo$3o2b3o!", "2 xq4_153"},
    };
    for (size_t i = 0; i < LB_COUNT(cases); i++)
        assert_string_equal(ask(cases[i][0], NULL).objects, cases[i][1]);
}

TEST(parts_with_different_periods_share_their_least_multiple) {
    answer got = ask("3o20b2o$23b2o30$2bo4bo$2ob4ob2o$2bo4bo!", NULL);
    assert_int_equal(got.info.kind, LB_KIND_OSCILLATOR);
    assert_int_equal(got.info.period, 30);
    assert_string_equal(got.objects, "1 xp15_4r4z4r4, 1 xp2_7, 1 xs4_33");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(periodic_objects_get_their_code_name_and_speed),
        cmocka_unit_test(catagolues_codes_come_back_from_any_phase_and_orientation),
        cmocka_unit_test(long_gaps_are_coded_and_vast_ones_are_oversized),
        cmocka_unit_test(a_code_uses_only_the_rules_symmetries),
        cmocka_unit_test(a_strobing_rule_is_coded_in_its_even_generations),
        cmocka_unit_test(pseudo_objects_come_apart_and_true_ones_do_not),
        cmocka_unit_test(parts_with_different_periods_share_their_least_multiple),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
