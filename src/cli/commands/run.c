/* `lifebench run`: advance, then save, convert or draw. */
#include <string.h>

#include "base/clock.h"
#include "cli/commands/checkpoint.h"
#include "cli/commands/pictures.h"
#include "cli/commands/run_report.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/options/help.h"
#include "cli/processes.h"
#include "cli/progress.h"

/* A shorter run is easier to repeat than an unexpected file is to understand. */
static const double WORTH_RESCUING_SECONDS = 3;

typedef struct job {
    const settings *asked;
    source from;
    lb_universe *universe;
    pictures *drawn;
    int picture_status;
    checkpoint kept;
    progress_bar bar;
    lb_big generations; /* of the whole run */
    run_timing timing;
    double leg_start, leg_share; /* of the advance under way, as fractions of the run */
} job;

static bool is_stdout(const char *path) { return strcmp(path, "-") == 0; }

static bool prints_cells(const settings *asked) {
    for (size_t i = 0; i < asked->output_count; i++)
        if (is_stdout(asked->outputs[i])) return true;
    return false;
}

static int check_outputs(const job *run) {
    for (size_t i = 0; i < run->asked->output_count; i++) {
        const char *path = run->asked->outputs[i];
        lb_error error;
        if (!is_stdout(path) && !is_picture_path(path) &&
            lb_universe_check_save(run->universe, path, &error) != LB_OK)
            return report(path, &error);
    }
    return EXIT_DONE;
}

static int prepare(job *run) {
    const settings *asked = run->asked;
    if (prints_cells(asked) && given(asked, OPTION(JSON)))
        return complain(EXIT_BAD_REQUEST, "--json and '--output -' both need standard output");
    int status = source_open(&run->from, asked, asked->operands[0]);
    if (status == EXIT_DONE) status = source_start(&run->from, &run->universe);
    if (status == EXIT_DONE) status = generations_to_run(asked, run->universe, &run->generations);
    if (status == EXIT_DONE) status = check_outputs(run);
    if (status == EXIT_DONE) status = checkpoint_open(&run->kept, asked, run->universe);
    if (status != EXIT_DONE) return status;
    if (run->from.pattern && given(asked, SOUP_OPTIONS) && !asked->config)
        note("--seed and --density shape a soup, and do nothing to a pattern");
    note_oversubscription(asked->threads[0]);
    catch_interrupts();
    status = pictures_open(&run->from, run->universe, &run->generations, &run->drawn);
    source_close(&run->from);
    return status;
}

static int on_progress(void *context, double fraction) {
    job *run = context;
    return progress_update(&run->bar, run->leg_start + fraction * run->leg_share) ||
           checkpoint_is_due(&run->kept);
}

/* Toward `goal` generations into the run, until interrupted or a checkpoint is due. */
static lb_status advance_one_leg(job *run, const lb_big *goal, lb_error *error) {
    lb_big left = lb_big_sub(*goal, run->timing.generations),
           before = current_generation(run->universe);
    double whole = lb_big_to_double(run->generations);
    run->leg_start = lb_big_to_double(run->timing.generations) / whole;
    run->leg_share = lb_big_to_double(left) / whole;

    lb_big_text count = lb_big_format(left);
    double started = lb_seconds();
    lb_status status = lb_universe_advance_text(run->universe, count.text, on_progress, run, error);
    run->timing.seconds += lb_seconds() - started;
    lb_big made = status == LB_OK ? left : lb_big_sub(current_generation(run->universe), before);
    run->timing.generations = lb_big_add(run->timing.generations, made);
    return status;
}

static int stop_early(job *run, const lb_error *cause) {
    progress_clear(&run->bar);
    int status = cause ? report(NULL, cause) : EXIT_INTERRUPTED;
    int saved = checkpoint_save(&run->kept, run->universe);
    if (saved != EXIT_DONE) return saved;
    lb_big now = current_generation(run->universe);
    lb_big goal = lb_big_add(now, lb_big_sub(run->generations, run->timing.generations));
    const char *path = run->kept.path,
               *unwritten = run->asked->output_count ? ", with no output written" : "";
    if (path)
        return complain(
            status, "stopped at generation %s%s; to resume: %s run %s --until %s --checkpoint %s",
            lb_big_format(now).text, unwritten, PROGRAM_NAME, path, lb_big_format(goal).text, path);
    return cause ? status
                 : complain(status, "interrupted at generation %s%s", lb_big_format(now).text,
                            unwritten);
}

static int advance_to(job *run, const lb_big *goal) {
    while (lb_big_compare(run->timing.generations, *goal) < 0) {
        lb_error error;
        lb_status status = advance_one_leg(run, goal, &error);
        if (status != LB_OK && status != LB_CANCELLED) return stop_early(run, &error);
        /* A leg may be too short for the engine to call back at all. */
        if (!on_progress(run, status == LB_OK ? 1 : 0)) continue;
        if (interrupted()) return stop_early(run, NULL);
        progress_clear(&run->bar);
        int saved = checkpoint_save(&run->kept, run->universe);
        if (saved != EXIT_DONE) return saved;
    }
    return EXIT_DONE;
}

/* Once a picture has failed, the run goes on only if something else is to be saved. */
static int sample(job *run) {
    if (run->picture_status == EXIT_DONE)
        run->picture_status = pictures_sample(run->drawn, run->universe);
    bool saves_cells = run->kept.path != NULL;
    for (size_t i = 0; i < run->asked->output_count; i++)
        saves_cells |= !is_picture_path(run->asked->outputs[i]);
    return saves_cells ? EXIT_DONE : run->picture_status;
}

static int advance(job *run) {
    lb_big interval = pictures_interval(run->drawn), goal = {{0}};
    run->bar = progress_start("running");
    int status = sample(run);
    while (status == EXIT_DONE && lb_big_compare(goal, run->generations) < 0) {
        bool sampling = lb_big_sign(interval) > 0 && run->picture_status == EXIT_DONE;
        goal = lb_big_add(goal, interval);
        if (!sampling || lb_big_compare(goal, run->generations) > 0) goal = run->generations;
        status = advance_to(run, &goal);
        if (status == EXIT_DONE) status = sample(run);
    }
    progress_clear(&run->bar);
    return status;
}

static int save_cells(lb_universe *universe, const char *path) {
    lb_error error;
    if (!is_stdout(path))
        return save_universe(universe, path, NULL, &error) == LB_OK ? EXIT_DONE
                                                                    : report(path, &error);
    return lb_universe_save_stream(universe, "text", stdout, &error) == LB_OK
               ? EXIT_DONE
               : report("standard output", &error);
}

static int first_failure(int earlier, int later) { return earlier != EXIT_DONE ? earlier : later; }

/* One output that fails does not cost a long run its others. */
static int finish(job *run) {
    const settings *asked = run->asked;
    int status = checkpoint_save(&run->kept, run->universe);
    bool is_saved = run->kept.path && status == EXIT_DONE;
    const char *failed_path = NULL;
    for (size_t i = 0; i < asked->output_count; i++) {
        const char *path = asked->outputs[i];
        if (is_picture_path(path)) continue;
        int saved = save_cells(run->universe, path);
        is_saved |= saved == EXIT_DONE;
        if (saved != EXIT_DONE && !is_stdout(path)) failed_path = path;
        status = first_failure(status, saved);
    }
    if (failed_path && !is_saved && run->timing.seconds > WORTH_RESCUING_SECONDS)
        checkpoint_rescue(run->universe, failed_path);
    if (run->picture_status == EXIT_DONE)
        run->picture_status = pictures_finish(run->drawn, run->universe);
    status = first_failure(status, run->picture_status);
    if (prints_cells(asked) && (console_is_quiet() || status != EXIT_DONE)) return status;
    FILE *stream = prints_cells(asked) ? stderr : stdout;
    return first_failure(status, print_run_report(&run->from, run->universe, &run->timing, stream));
}

static int run_job(const settings *asked) {
    job run = {.asked = asked};
    int status = prepare(&run);
    if (status == EXIT_DONE) status = advance(&run);
    if (status == EXIT_DONE) status = finish(&run);
    pictures_close(run.drawn);
    lb_universe_destroy(run.universe);
    source_close(&run.from);
    return status;
}

const command run_command = {
    .name = "run",
    .operands = "[PATTERN]",
    .summary = "Advance a pattern or a random soup; save, convert or draw it",
    .description = "Advances a pattern and reports its population, bounds and digest. Without "
                   "--generations or --until it only converts.\n" PATTERN_OR_SOUP_HELP,
    .options = UNIVERSE_OPTIONS | SOUP_OPTIONS | OPTION(GENERATIONS) | OPTION(UNTIL) |
               OPTION(OUTPUT) | OPTION(EVERY) | OPTION(SCALE) | OPTION(DELAY) | OPTION(VIEWPORT) |
               OPTION(CHECKPOINT) | OPTION(CHECKPOINT_EVERY),
    .max_operands = 1,
    .takes_patterns = true,
    .examples = {{"run r-pentomino --generations 1103",
                  "Run a built-in pattern on the unbounded plane."},
                 {"run glider --size 8 --generations 4 -o -", "Print a small torus as text."},
                 {"run gosper-gun --generations 3e31 --json", "Get an exact answer for a script."},
                 {"run gosper-gun --generations 120 -o gun.gif -o gun.rle",
                  "Make an animation, and save the last generation."},
                 {"run --size 4096 --density 30% --generations 1e4 --checkpoint soup.lbs",
                  "Run a soup, in a way that survives being stopped."},
                 {"run soup.lbs --until 2e4", "Go on from that checkpoint."}},
    .help =
        {{OPTION_OUTPUT,
          "save the cells (.rle, .mc, .cells or .lif, each also .gz; .lbs), a picture (.png, .gif) "
          "or the population over time (.csv, .svg); - prints the cells; may be repeated"}},
    .run = run_job,
};
