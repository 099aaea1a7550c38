/* `lifebench analyze`: what each pattern does. */
#include <inttypes.h>
#include <string.h>

#include "cli/command.h"
#include "cli/commands/analyze_common.h"
#include "cli/interrupt.h"
#include "cli/options/help.h"
#include "cli/progress.h"
#include "cli/source.h"

enum { LONGEST_CODE_SHOWN = 100, MOST_OBJECTS_SHOWN = 20 };

static const char *const KINDS[] = {
    [LB_KIND_UNSETTLED] = "unsettled",
    [LB_KIND_STILL_LIFE] = "still-life",
    [LB_KIND_OSCILLATOR] = "oscillator",
    [LB_KIND_SPACESHIP] = "spaceship",
    [LB_KIND_DIES] = "dies",
    [LB_KIND_STABILIZES] = "stabilizes",
    [LB_KIND_GROWS] = "grows",
};

typedef struct finding {
    const char *pattern;
    uint64_t budget;
    lb_universe_info universe;
    lb_analysis *analysis;
    lb_analysis_info info;
} finding;

static lb_object_info object_at(const finding *found, size_t index) {
    lb_object_info object = {.struct_size = sizeof object};
    (void)lb_analysis_object(found->analysis, index, &object, NULL); /* the index is in range */
    return object;
}

static bool has_settled(const lb_analysis_info *info) {
    return info->kind != LB_KIND_UNSETTLED && info->kind != LB_KIND_GROWS;
}

static bool ran_out_of_room(const finding *found) {
    return (uint64_t)found->info.generation < (found->budget ? found->budget : LB_DEFAULT_BUDGET);
}

static json_t *as_json(const finding *found) {
    const lb_analysis_info *info = &found->info;
    json_t *line =
        json_pack("{so ss so}", "pattern", json_text(found->pattern), "kind", KINDS[info->kind],
                  "rule", json_sprintf("%s%s", found->universe.rule, found->universe.suffix));
    if (info->period) json_put(&line, "period", json_integer(info->period));
    if (*info->speed) {
        json_put(&line, "dx", json_integer(info->dx));
        json_put(&line, "dy", json_integer(info->dy));
        json_put(&line, "speed", json_string(info->speed));
    }
    json_put(&line, has_settled(info) ? "lifespan" : "generation",
             json_decimal((uint64_t)info->generation));
    json_put(&line, "population", json_decimal((uint64_t)info->population));
    if (info->kind == LB_KIND_UNSETTLED)
        json_put(&line, "limit",
                 json_string(ran_out_of_room(found) ? "population" : "generations"));
    if (info->growth_order)
        json_put(&line, "growth", json_string(info->growth_order == 1 ? "linear" : "quadratic"));
    if (info->growth) json_put(&line, "cells_per_period", json_integer(info->growth));
    if (*info->apgcode) json_put(&line, "apgcode", json_string(info->apgcode));
    if (*info->name) json_put(&line, "name", json_string(info->name));
    if (info->objects == 0 && info->kind != LB_KIND_DIES) return line;
    json_t *objects = json_array();
    for (size_t i = 0; i < info->objects; i++) {
        lb_object_info object = object_at(found, i);
        json_push(&objects, object_as_json(&object));
    }
    json_put(&line, "objects", objects);
    return line;
}

static void print_kind(const finding *found) {
    const lb_analysis_info *info = &found->info;
    switch (info->kind) {
    case LB_KIND_STILL_LIFE: (void)fputs("still life", stdout); break;
    case LB_KIND_DIES: printf("dies at generation %" PRId64, info->lifespan); break;
    case LB_KIND_STABILIZES: printf("stabilizes at generation %" PRId64, info->lifespan); break;
    case LB_KIND_GROWS:
        printf("grows %sly", info->growth_order == 1 ? "linear" : "quadratical");
        break;
    case LB_KIND_UNSETTLED:
        printf("unsettled at generation %" PRId64 " (%s)", info->generation,
               ran_out_of_room(found) ? "too many cells to go on" : "--generations allows more");
        break;
    default: (void)fputs(KINDS[info->kind], stdout);
    }
}

static void print_code(const char *code, const char *name) {
    printf("%.*s%s", LONGEST_CODE_SHOWN, code,
           strlen(code) > LONGEST_CODE_SHOWN ? "... (whole with --json)" : "");
    if (*name) printf(" (%s)", name);
}

static void print_objects(const finding *found) {
    const lb_analysis_info *info = &found->info;
    uint64_t total = 0;
    for (size_t i = 0; i < info->objects; i++) total += object_at(found, i).count;
    if (total == 0 || (total == 1 && *info->apgcode)) return;
    printf("  %" PRIu64 " object%s:\n", total, plural(total));
    for (size_t i = 0; i < info->objects && i < MOST_OBJECTS_SHOWN; i++) {
        lb_object_info object = object_at(found, i);
        printf("  %8" PRIu64 "  ", object.count);
        print_code(object.apgcode, object.name);
        putchar('\n');
    }
    if (info->objects > MOST_OBJECTS_SHOWN)
        printf("  and %zu more with --json\n", info->objects - MOST_OBJECTS_SHOWN);
}

static void print_finding(const finding *found) {
    const lb_analysis_info *info = &found->info;
    print_text(stdout, found->pattern);
    (void)fputs(": ", stdout);
    print_kind(found);
    if (info->period && info->kind != LB_KIND_STILL_LIFE) printf(", period %" PRId64, info->period);
    if (*info->speed)
        printf(", moves (%" PRId64 ", %" PRId64 "), %s", info->dx, info->dy, info->speed);
    if (info->growth)
        printf(", %" PRId64 " cell%s a period", info->growth, plural((uint64_t)info->growth));
    if (info->kind != LB_KIND_DIES && info->kind != LB_KIND_GROWS)
        printf(", %" PRId64 " cell%s", info->population, plural((uint64_t)info->population));
    if (*info->apgcode) {
        (void)fputs(", ", stdout);
        print_code(info->apgcode, info->name);
    }
    putchar('\n');
    print_objects(found);
}

static int analyze_universe(const source *from, const char *operand, lb_universe *universe,
                            uint64_t budget) {
    const lb_analysis_options options = {.struct_size = sizeof options, .generations = budget};
    finding found = {.pattern = operand,
                     .budget = budget,
                     .universe.struct_size = sizeof found.universe,
                     .info.struct_size = sizeof found.info};
    progress_bar bar = progress_start("analyzing");
    lb_error error;
    lb_status status =
        lb_universe_analyze(universe, &options, progress_update, &bar, &found.analysis, &error);
    progress_clear(&bar);
    if (status == LB_OK) status = lb_analysis_describe(found.analysis, &found.info, &error);
    if (status == LB_OK) status = lb_universe_describe(universe, &found.universe, &error);

    int exit_status = EXIT_DONE;
    if (status != LB_OK)
        exit_status = report(from->name, &error);
    else if (given(from->asked, OPTION(JSON)))
        exit_status = print_json_line(as_json(&found));
    else
        print_finding(&found);
    lb_analysis_destroy(found.analysis);
    return exit_status;
}

static int analyze_operand(const settings *asked, const char *operand, uint64_t budget) {
    source from;
    lb_universe *universe = NULL;
    int status = source_open(&from, asked, operand);
    if (status == EXIT_DONE) status = source_start(&from, &universe);
    source_close(&from);
    if (status == EXIT_DONE) status = analyze_universe(&from, operand, universe, budget);
    lb_universe_destroy(universe);
    return status;
}

static int run_analyze(const settings *asked) {
    uint64_t budget;
    int worst = read_budget(asked, &budget);
    if (worst != EXIT_DONE) return worst;
    note_oversubscription(asked->threads[0]);
    catch_interrupts();
    for (size_t i = 0; i < asked->operand_count && worst != EXIT_INTERRUPTED; i++) {
        int status = interrupted() ? complain(EXIT_INTERRUPTED, "interrupted")
                                   : analyze_operand(asked, asked->operands[i], budget);
        if (status > worst) worst = status;
        /* A script that reads the answers as they come must not wait for a buffer to fill. */
        if (fflush(stdout) != 0 || ferror(stdout)) break;
    }
    return worst;
}

const command analyze_command = {
    .name = "analyze",
    .operands = "PATTERN...",
    .summary = "Say what each pattern does",
    .description =
        "Tells whether a pattern is a still life, an oscillator or a spaceship, and whether it "
        "dies, stabilizes or grows, with its period, speed, lifespan, apgcode and the objects "
        "that it leaves. A bad pattern does not stop the others.\n" PATTERN_HELP,
    .options = UNIVERSE_OPTIONS | OPTION(GENERATIONS),
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .takes_patterns = true,
    .examples = {{"analyze r-pentomino", "Find a lifespan and what is left."},
                 {"analyze glider gosper-gun xp15_4r4z4r4", "Ask about several patterns."},
                 {"analyze acorn --size 64 --border klein", "Find the cycle on a finite grid."},
                 {"analyze rabbits --rule B38/S23 --generations 1e4 --json",
                  "Try another rule, with a smaller budget, for a script."}},
    .help = {{OPTION_GENERATIONS, "the longest lifespan and period to look for (default 100000)"},
             {OPTION_JSON, "print one JSON object a line, a line for each pattern"}},
    .run = run_analyze,
};
