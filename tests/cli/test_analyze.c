/* The `analyze` and `census` commands. */
#include <signal.h>
#include <time.h>

#include "cli/launch.h"

static json_int_t number_at(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return json_integer_value(json_object_get(object, key));
}

TEST(an_analysis_has_the_promised_keys) {
    json_t *got = lifebench_json("analyze glider");
    assert_string_equal(text_at(got, "pattern"), "glider");
    assert_string_equal(text_at(got, "kind"), "spaceship");
    assert_string_equal(text_at(got, "apgcode"), "xq4_153");
    assert_string_equal(text_at(got, "speed"), "c/4 diagonal");
    assert_int_equal(number_at(got, "period"), 4);
    assert_int_equal(number_at(got, "dx") * number_at(got, "dy"), 1);

    got = lifebench_json("analyze r-pentomino");
    assert_string_equal(text_at(got, "lifespan"), "1103");
    assert_string_equal(text_at(got, "population"), "116");
    json_t *commonest = json_array_get(json_object_get(got, "objects"), 0);
    assert_string_equal(text_at(commonest, "name"), "block");
    assert_int_equal(number_at(commonest, "count"), 8);

    got = lifebench_json("analyze r-pentomino --generations 100");
    assert_string_equal(text_at(got, "kind"), "unsettled");
    assert_string_equal(text_at(got, "limit"), "generations");
    assert_null(json_object_get(got, "lifespan"));
}

TEST(a_bad_file_does_not_stop_the_others) {
    put_text("bad.rle", "x = 3, y = 3, rule = nonsense\n3o!");
    outcome got = lifebench("analyze toad bad.rle missing.rle diehard");
    assert_int_equal(got.status, 2);
    assert_string_equal(got.out, "toad: oscillator, period 2, 6 cells, xp2_7e (toad)\n"
                                 "diehard: dies at generation 130\n");
    assert_mentions(got.err, "bad.rle");
    assert_mentions(got.err, "missing.rle");
}

TEST(a_census_says_how_to_get_a_soup_back) {
    json_t *got =
        lifebench_json("census --soups 30 --seed 9 --density 0.4 --size 20 --border alive");
    assert_int_equal(number_at(got, "soups"), 30);
    assert_true(json_real_value(json_object_get(got, "ash_density")) > 0);
    json_t *longest = json_incref(json_object_get(got, "longest_lived"));
    const char *command = text_at(got, "reproduce") + strlen("lifebench ");
    assert_int_equal(lifebench("%.*s %d -o soup.rle", (int)(strstr(command, " N ") - command),
                               command, (int)number_at(longest, "soup"))
                         .status,
                     0);
    assert_string_equal(text_at(lifebench_json("analyze soup.rle"), "lifespan"),
                        text_at(longest, "lifespan"));
    json_decref(longest);
}

TEST(a_density_of_zero_is_not_the_default) {
    assert_int_equal(number_at(lifebench_json("census --soups 5 --density 0"), "total_objects"), 0);
}

static void await_progress(void) {
    await_file("progress");
    for (size_t size = 0; size == 0; nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL))
        free(file_content("progress", &size));
}

TEST(an_interrupted_census_prints_what_it_has) {
    pid_t census = start_lifebench("census --soups 1e12 --threads 1 2>progress");
    await_progress();
    assert_int_equal(kill(census, SIGINT), 0);
    outcome got = shell_wait(census);
    assert_int_equal(got.status, 130);
    assert_mentions(got.out, "block");
}

TEST(bad_requests_are_refused) {
    assert_refuses("analyze", 2, "PATTERN");
    assert_refuses("analyze glider --generations 0", 2, "budget");
    assert_refuses("analyze glider --generations 1e13", 2, "budget");
    assert_refuses("census --soups 0", 2, "--soups");
    assert_refuses("census --soups 5 --soup 1", 2, "--soup");
    assert_refuses("census -o soup.rle", 2, "--soup");
    assert_refuses("census --border dead", 2, "needs a grid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_analysis_has_the_promised_keys),
        cmocka_unit_test(a_bad_file_does_not_stop_the_others),
        cmocka_unit_test(a_census_says_how_to_get_a_soup_back),
        cmocka_unit_test(a_density_of_zero_is_not_the_default),
        cmocka_unit_test(an_interrupted_census_prints_what_it_has),
        cmocka_unit_test(bad_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
