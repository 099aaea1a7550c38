/* lifebench compare: what changed between two benchmark results. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/units.h"
#include "cli/command.h"
#include "cli/console.h"
#include "measure/comparison.h"

#define COLUMNS " %7s %13s %9s %9s %8s %8s  %s\n"

static const saved_row *either_row(const change *changed) {
    return changed->after ? changed->after : changed->before;
}

static void warn_of(const difference *found) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(12);
    char *texts[] = {json_dumps(found->before, flags), json_dumps(found->after, flags)};
    for (size_t i = 0; i < 2; i++) {
        /* Every number was read as a real. */
        char *point = texts[i] ? strrchr(texts[i], '.') : NULL;
        if (point && strcmp(point, ".0") == 0) *point = '\0';
    }
    complain(EXIT_DONE, "warning: the %ss differ: %s was %s and is %s", found->section, found->key,
             texts[0] ? texts[0] : "absent", texts[1] ? texts[1] : "absent");
    free(texts[0]);
    free(texts[1]);
}

static lb_label rate_label(const saved_row *row) {
    return row && row->verified ? lb_label_count(row->rate) : (lb_label){"-"};
}

static void print_change(const change *changed) {
    const saved_row *row = either_row(changed);
    lb_label threads, percent = {"-"}, noise = {"-"};
    char size[48];
    (void)snprintf(threads.text, sizeof threads.text, "%" PRId64, row->threads);
    (void)snprintf(size, sizeof size, "%" PRId64 "x%" PRId64, row->size.width, row->size.height);
    if (changed->ratio > 0) {
        (void)snprintf(percent.text, sizeof percent.text, "%+.1f%%", 100 * (changed->ratio - 1));
        (void)snprintf(noise.text, sizeof noise.text, "%.1f%%", 100 * changed->noise);
    }
    size_t length = strlen(row->backend);
    print_text(stdout, row->backend);
    printf("%*s" COLUMNS, length < 9 ? 9 - (int)length : 0, "", threads.text, size,
           rate_label(changed->before).text, rate_label(changed->after).text, percent.text,
           noise.text, change_name(changed->kind));
}

static void print_table(const comparison *result, double threshold) {
    printf("%-9s" COLUMNS, "back end", "threads", "size", "old", "new", "change", "noise",
           "verdict");
    for (size_t i = 0; i < result->change_count; i++) print_change(&result->changes[i]);
    printf(
        "\n%zu regression%s in %zu row%s. A change counts if it passes both %g%% and the noise.\n",
        result->regressions, result->regressions == 1 ? "" : "s", result->compared,
        result->compared == 1 ? "" : "s", 100 * threshold);
}

static json_t *rate_json(const saved_row *row) {
    return row && row->verified ? json_real(row->rate) : json_null();
}

static json_t *change_json(const change *changed) {
    const saved_row *row = either_row(changed);
    bool compared = changed->ratio > 0;
    return json_pack("{ss sI sI sI so so so so ss}", "backend", row->backend, "threads",
                     (json_int_t)row->threads, "width", (json_int_t)row->size.width, "height",
                     (json_int_t)row->size.height, "old", rate_json(changed->before), "new",
                     rate_json(changed->after), "ratio",
                     compared ? json_real(changed->ratio) : json_null(), "noise",
                     compared ? json_real(changed->noise) : json_null(), "verdict",
                     change_name(changed->kind));
}

static json_t *comparison_json(const comparison *result, double threshold) {
    json_t *changes = json_array(), *differences = json_array();
    int failed = 0;
    for (size_t i = 0; i < result->change_count; i++)
        failed |= json_array_append_new(changes, change_json(&result->changes[i]));
    for (size_t i = 0; i < result->difference_count; i++) {
        const difference *found = &result->differences[i];
        failed |=
            json_array_append_new(differences, json_sprintf("%s.%s", found->section, found->key));
    }
    json_t *json =
        json_pack("{sf sI so so}", "threshold", threshold, "regressions",
                  (json_int_t)result->regressions, "differences", differences, "changes", changes);
    if (!failed) return json;
    json_decref(json);
    return NULL;
}

static int present(const settings *asked, const comparison *result, double threshold) {
    for (size_t i = 0; i < result->difference_count; i++) warn_of(&result->differences[i]);
    if (result->compared < result->change_count)
        complain(
            EXIT_DONE,
            "warning: the workloads differ: %s size, back end and thread count is in both files",
            result->compared ? "not every" : "no");
    int status = EXIT_DONE;
    if (given(asked, OPTION(JSON)))
        status = print_json(comparison_json(result, threshold));
    else
        print_table(result, threshold);
    return result->regressions ? EXIT_FAILED : status;
}

static int compare_files(const settings *asked, saved_result files[2]) {
    lb_error error;
    for (size_t i = 0; i < 2; i++)
        if (saved_result_load(asked->operands[i], &files[i], &error) != LB_OK)
            return report(asked->operands[i], &error);
    double threshold = given(asked, OPTION(THRESHOLD)) ? asked->threshold : DEFAULT_THRESHOLD;
    comparison result;
    if (compare_results(&files[0], &files[1], threshold, &result, &error) != LB_OK)
        return report(NULL, &error);
    int status = present(asked, &result, threshold);
    free(result.changes);
    return status;
}

static int run_compare(const settings *asked) {
    saved_result files[2] = {0};
    int status = compare_files(asked, files);
    saved_result_release(&files[0]);
    saved_result_release(&files[1]);
    return status;
}

const command compare_command = {
    .name = "compare",
    .operands = "OLD.json NEW.json",
    .summary = "Compare two benchmark results, and exit 1 on a regression",
    .description =
        "Pairs the rows of two files saved by 'lifebench bench', by back end, size and threads. A "
        "row is a regression if it slowed by more than both the threshold and the noise of its "
        "samples, or if it is not verified. Either file may be '-' for standard input.\n"
        "It warns when the machines, builds or workloads differ.",
    .options = OPTION(THRESHOLD),
    .min_operands = 2,
    .max_operands = 2,
    .examples =
        {
            {"compare before.json after.json", "did a change slow anything down?"},
            {"compare before.json after.json --threshold 15%", "on a noisy machine"},
        },
    .help = {{OPTION_THRESHOLD, "the smallest slowdown that counts: 0.1 or 10% (default 5%)"}},
    .run = run_compare,
};
