#include "cli/launch.h"

TEST(a_bad_request_gets_one_line_that_names_it) {
    static const char *const cases[][2] = {
        {"run --size 0", "--size '0'"},
        {"run --size 12abc", "--size"},
        {"run --size 3x4x5", "--size"},
        {"run --size 3e9", "2000000000"},
        {"run --size 10,20", "not a list"},
        {"run --size", "needs a value"},
        {"run --size --json", "needs a value"},
        {"run --threads -1", "--threads"},
        {"run --density 30", "30%"},
        {"run --density nan", "--density"},
        {"run --generations 1.5", "--generations"},
        {"run --generations 2^1001", "2^1000"},
        {"run --seed 2^64", "--seed"},
        {"run --max-memory 5X", "--max-memory"},
        {"run glider --at 5", "X,Y"},
        {"run --viewport 1,2", "X,Y,WxH"},
        {"run --disable magic", "huge-pages"},
        {"run --rule B9/S23", "B9/S23"},
        {"run --border sideways", "sideways"},
        {"run --backend mmx", "mmx"},
        {"run --backend a-very-long-name-indeed", "--backend"},
        {"run --sise 5", "did you mean --size?"},
        {"run --gen 5", "--generations?"},
        {"rnu", "did you mean run?"},
        {"info --size 5", "does not take --size"},
        {"run glider toad", "'toad'"},
        {"compare one.json", "needs"},
        {"run glider --border dead", "needs a grid"},
        {"run --generations 1 --until 2", "together"},
        {"run --json -o -", "standard output"},
        {"run --checkpoint-every 1", "needs --checkpoint"},
        {"run missing.rle", "missing.rle"},
        {"run glidr", "lifebench patterns"},
        {"run -o out.doc", "out.doc"},
        {"generate fish", "'fish'"},
    };
    for (size_t i = 0; i < LB_COUNT(cases); i++) assert_refuses(cases[i][0], 2, cases[i][1]);
}

TEST(a_grid_too_large_is_refused_with_what_it_needs) {
    assert_refuses("run --size 1e7", 1, "TiB");
    assert_refuses("run --size 8192 --max-memory 14M -o second-copy.mc --quiet >/dev/null", 1,
                   "memory");
    assert_refuses("run --size 16384 --max-memory 8M", 1, "8.00 MiB");
}

TEST(a_value_may_be_spelled_in_several_ways) {
    const char *plain = "run --size 100x100 --density 0.07 --generations 1000";
    assert_same_result(plain, "--size=1e2 --density 7% run --generations 1e3 --seed 1");
    assert_same_result(plain, "run --size 100X100 --density .07 --until 10^3 --max-memory 0.5GiB "
                              "--disable pinning,huge-pages");
}

TEST(every_command_has_help_with_examples) {
    static const char *const commands[] = {"bench",  "run",     "view", "analyze",  "census",
                                           "verify", "compare", "info", "patterns", "generate"};
    for (size_t i = 0; i < LB_COUNT(commands); i++) {
        assert_mentions(lifebench("--help").out, commands[i]);
        assert_mentions(lifebench("generate man").out, commands[i]);
        assert_mentions(lifebench("generate bash").out, commands[i]);
        assert_mentions(lifebench("generate zsh").out, commands[i]);
        outcome help = lifebench("%s --help", commands[i]);
        assert_int_equal(help.status, 0);
        assert_mentions(help.out, "Examples:\n  lifebench ");
    }
    assert_mentions(lifebench("help run").out, "--checkpoint-every");
    assert_mentions(lifebench("--version").out, lb_version());
}

TEST(the_machine_the_patterns_and_the_back_ends_are_reported) {
    json_t *backends = json_object_get(lifebench_json("info"), "backends");
    for (size_t i = 0; lb_backend_name(i); i++)
        assert_string_equal(json_string_value(json_array_get(backends, i)), lb_backend_name(i));
    assert_mentions(lifebench("info").out, "scalar portable");
    assert_mentions(lifebench("patterns").out, "Bill Gosper");
    assert_string_equal(
        text_at(json_array_get(json_object_get(lifebench_json("patterns"), "patterns"), 0), "name"),
        lb_pattern_builtin(0));

    json_t *report = lifebench_json("verify");
    assert_true(json_is_true(json_object_get(report, "verified")));
    json_t *portable = json_array_get(json_object_get(report, "results"), 1);
    assert_string_equal(text_at(portable, "status"), "passed");
    assert_true(json_integer_value(json_object_get(portable, "passed")) > 100);
}

TEST(users_text_stays_text) {
    const char *name = "a\033[31m\"\xff.rle";
    put_text(name, "3o!");
    assert_string_equal(text_at(lifebench_json("run '%s'", name), "pattern"), "a\033[31m\"?.rle");
    assert_mentions(lifebench("run '%s'", name).out, "a?[31m\"?.rle");
    assert_refuses("run 'gone\033[2J\n.rle'", 2, "gone?[2J?.rle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_request_gets_one_line_that_names_it),
        cmocka_unit_test(a_grid_too_large_is_refused_with_what_it_needs),
        cmocka_unit_test(a_value_may_be_spelled_in_several_ways),
        cmocka_unit_test(every_command_has_help_with_examples),
        cmocka_unit_test(the_machine_the_patterns_and_the_back_ends_are_reported),
        cmocka_unit_test(users_text_stays_text),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
