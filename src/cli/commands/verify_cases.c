#include "cli/commands/verify_cases.h"

#include <inttypes.h>
#include <string.h>

#include "base/arith.h"
#include "base/error.h"

#define PICK(array, random) ((array)[next_random(random) % LB_COUNT(array)])

static const int64_t WIDTHS[] = {1,   2,   3,   63,  64,  65,   127,  128,  129,  255,
                                 256, 257, 511, 512, 513, 1023, 1024, 1025, 2049, 4100};
static const char *const BORDERS[] = {"torus", "dead",          "alive", "reflective",
                                      "klein", "cross-surface", "sphere"};
static const char *const RULES[] = {"B3/S23",      "B36/S23",    "B1357/S1357", "B03/S238",
                                    "B013568/S01", "B3/S2-i34q", "B2/S34H",     "B13/S012V"};
static const struct {
    const char *engine, *suffix;
} UNBOUNDED[] = {{"sparse", ":T0,0"},
                 {"hashlife", ":T0,0"},
                 {"auto", ":T0,0"},
                 {"sparse", ":T0,68"},
                 {"sparse", ":P45,0"}};

enum {
    FINITE_CASES = LB_COUNT(WIDTHS) * LB_COUNT(BORDERS),
    UNBOUNDED_CASES = LB_COUNT(RULES) * LB_COUNT(UNBOUNDED)
};

static uint64_t next_random(uint64_t *state) { return lb_mix64(++*state); }

size_t verify_case_count(void) { return FINITE_CASES + UNBOUNDED_CASES; }

static void choose_finite(size_t index, uint64_t *random, verify_case *chosen) {
    static const int64_t heights[] = {1, 2, 3, 7, 33, 70, 150};
    static const int32_t depths[] = {0, 0, 1, 5, 16}, tile_heights[] = {0, 0, 16, 50};
    lb_universe_options *options = &chosen->options;
    options->engine = "dense";
    options->border = BORDERS[index % LB_COUNT(BORDERS)];
    options->width = WIDTHS[index / LB_COUNT(BORDERS)];
    options->height = PICK(heights, random);
    if (strcmp(options->border, "sphere") == 0)
        options->height = options->width = options->width % 600;
    options->depth = PICK(depths, random);
    options->tile_height = PICK(tile_heights, random);
    options->tile_width = options->tile_height ? 1024 : 0;
    (void)snprintf(chosen->rule, sizeof chosen->rule, "%s",
                   next_random(random) % 2 ? RULES[0] : PICK(RULES, random));
}

verify_case verify_case_at(size_t index, uint64_t seed) {
    static const uint64_t lengths[] = {1, 2, 9, 40, 67, 131};
    static const int32_t teams[] = {1, 2, 3};
    uint64_t random = lb_mix64(seed) + (index << 8);
    verify_case chosen = {.options = {.struct_size = sizeof chosen.options}};
    chosen.options.threads = PICK(teams, &random);
    chosen.generations = PICK(lengths, &random);
    chosen.seed = next_random(&random) % 1000000;
    if (index < FINITE_CASES) {
        choose_finite(index, &random, &chosen);
        return chosen;
    }
    index -= FINITE_CASES;
    chosen.options.engine = UNBOUNDED[index / LB_COUNT(RULES)].engine;
    (void)snprintf(chosen.rule, sizeof chosen.rule, "%s%s", RULES[index % LB_COUNT(RULES)],
                   UNBOUNDED[index / LB_COUNT(RULES)].suffix);
    return chosen;
}

static lb_status observe(lb_universe *universe, uint64_t generations, verify_outcome *outcome,
                         lb_error *error) {
    LB_TRY(lb_universe_advance(universe, generations, NULL, NULL, error));
    for (size_t i = 0; i < LB_COUNT(outcome->counts); i++)
        LB_TRY(lb_universe_get(universe, (lb_quantity)i, &outcome->counts[i], error));
    return lb_universe_digest(universe, &outcome->digest, error);
}

lb_status verify_case_run(const verify_case *tried, const char *backend, verify_outcome *outcome,
                          lb_error *error) {
    lb_universe_options options = tried->options;
    options.rule = tried->rule;
    options.backend = backend;
    lb_universe *universe;
    LB_TRY(lb_universe_create_soup(0.5, tried->seed, &options, &universe, error));
    lb_status status = observe(universe, tried->generations, outcome, error);
    lb_universe_destroy(universe);
    return status;
}

verify_description verify_case_describe(const verify_case *tried) {
    const lb_universe_options *options = &tried->options;
    char grid[80] = "", tile[64] = "", depth[32] = "";
    if (options->width)
        (void)snprintf(grid, sizeof grid, " --size %" PRId64 "x%" PRId64 " --border %s",
                       options->width, options->height, options->border);
    if (options->tile_width)
        (void)snprintf(tile, sizeof tile, " --tile %" PRId64 "x%" PRId64, options->tile_width,
                       options->tile_height);
    if (options->depth) (void)snprintf(depth, sizeof depth, " --depth %d", options->depth);
    verify_description description;
    (void)snprintf(description.text, sizeof description.text,
                   "'run --rule %s --engine %s --seed %" PRIu64 " --generations %" PRIu64
                   " --threads %d%s%s%s'",
                   tried->rule, options->engine, tried->seed, tried->generations, options->threads,
                   grid, tile, depth);
    return description;
}
