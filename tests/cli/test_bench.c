/* `bench` and `compare` as commands. Nothing here depends on how fast anything ran. */
#include "cli/launch.h"

#define SAVED TEST_DATA "/bench-v1.json"

static void assert_file_mentions(const char *path, const char *wanted) {
    char *content = file_content(path, NULL);
    assert_mentions(content, wanted);
    free(content);
}

TEST(bench_prints_a_table_and_saves_every_form) {
    outcome got = lifebench(
        "--size 96,130x40 --threads 2 --backend portable --time 0.2 -o r.json -o r.csv -o r.svg");
    assert_int_equal(got.status, 0);
    assert_mentions(got.out, "130x40");
    assert_mentions(got.out, "yes");
    assert_file_mentions("r.csv", "portable,1,1,96,96,");
    assert_file_mentions("r.svg", "</svg>");
    assert_int_equal(lifebench("compare r.json r.json").status, 0);
}

TEST(bench_refuses_before_it_measures) {
    assert_refuses("--size 16384 -o r.png", 2, "r.png");
    assert_refuses("--size 16384 -o no/such.json", 1, "no/such.json");
    assert_refuses("--generations 0", 2, "--generations");
    assert_refuses("--backend portable,mmx", 2, "mmx");
}

/* The saved sample as if every timing had taken `factor` times as long, on another processor. */
static void save_slowed(const char *path, double factor) {
    json_t *saved = json_load_file(SAVED, 0, NULL), *rows = json_object_get(saved, "results");
    assert_true(json_array_size(rows) > 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i), *samples = json_object_get(row, "sample_seconds");
        json_t *rate = json_object_get(row, "cell_updates_per_second");
        json_object_set_new(row, "cell_updates_per_second",
                            json_real(json_number_value(rate) / factor));
        for (size_t j = 0; j < json_array_size(samples); j++)
            json_array_set_new(samples, j,
                               json_real(json_number_value(json_array_get(samples, j)) * factor));
    }
    json_object_set_new(json_object_get(saved, "machine"), "processor",
                        json_string("Other\033[2J"));
    assert_int_equal(json_dump_file(saved, path, 0), 0);
    json_decref(saved);
}

TEST(compare_fails_only_on_a_regression) {
    save_slowed("slow.json", 3);
    outcome got = lifebench("compare '" SAVED "' slow.json");
    assert_int_equal(got.status, 1);
    assert_mentions(got.out, "-66.7%");
    assert_mentions(got.out, "slower");
    assert_mentions(got.err, "Other");
    assert_null(strchr(got.err, '\033'));
    assert_int_equal(lifebench("compare '" SAVED "' slow.json --threshold 70%%").status, 0);

    json_t *changes = json_object_get(lifebench_json("compare slow.json '" SAVED "'"), "changes");
    assert_string_equal(text_at(json_array_get(changes, 0), "verdict"), "faster");
    put_text("junk.json", "{");
    assert_refuses("compare slow.json junk.json", 2, "junk.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bench_prints_a_table_and_saves_every_form),
        cmocka_unit_test(bench_refuses_before_it_measures),
        cmocka_unit_test(compare_fails_only_on_a_regression),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
