#include "cli/commands/pictures.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/path.h"
#include "base/safe_file.h"
#include "cli/command.h"
#include "cli/commands/pictures_plan.h"
#include "cli/console.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "render/animation.h"
#include "render/chart.h"
#include "render/numerals.h"
#include "render/still.h"

enum { DEFAULT_FRAME_DELAY_MS = 60 };

typedef enum picture_kind { STILL, ANIMATION, TABLE, CHART, KIND_COUNT } picture_kind;

typedef struct picture {
    picture_kind kind;
    const char *path;
    lb_safe_file file; /* an animation's and a table's are open all through the run */
    animation *film;
} picture;

struct pictures {
    const settings *asked;
    picture_title title;
    lb_big interval, last_generation;
    lb_big frame_interval, next_frame;
    framing film_frame;
    chart *plot;
    const char *path_of_kind[KIND_COUNT]; /* NULL where the run has no such picture */
    size_t count;
    picture items[MAX_LIST];
};

static picture_kind kind_of(const char *path) {
    static const char *const extensions[KIND_COUNT] = {".png", ".gif", ".csv", ".svg"};
    for (picture_kind kind = STILL; kind < KIND_COUNT; kind++)
        if (lb_path_ends_with(path, extensions[kind])) return kind;
    return KIND_COUNT;
}

bool is_picture_path(const char *path) { return kind_of(path) != KIND_COUNT; }

static const char *series_path(const pictures *drawn) {
    return drawn->path_of_kind[TABLE] ? drawn->path_of_kind[TABLE] : drawn->path_of_kind[CHART];
}

static int list_pictures(pictures *drawn, const settings *asked) {
    for (size_t i = 0; i < asked->output_count; i++) {
        const char *path = asked->outputs[i];
        picture_kind kind = kind_of(path);
        lb_error error;
        if (kind == KIND_COUNT) continue;
        if (lb_safe_file_check(path, &error) != LB_OK) return report(path, &error);
        drawn->path_of_kind[kind] = path;
        drawn->items[drawn->count++] = (picture){.kind = kind, .path = path};
    }
    return EXIT_DONE;
}

/* The cheap refusals come before an animation's rehearsal. */
static int plan(pictures *drawn, const source *from, lb_universe *universe, lb_big generations) {
    const settings *asked = drawn->asked;
    const char *still = drawn->path_of_kind[STILL], *film = drawn->path_of_kind[ANIMATION];
    int exit_status = EXIT_DONE;
    framing unused;
    if (still && framing_is_fixed(asked, universe))
        exit_status = plan_still(asked, universe, still, &unused);
    if (exit_status == EXIT_DONE && series_path(drawn))
        exit_status = plan_series(asked, generations, series_path(drawn));
    if (exit_status == EXIT_DONE && film)
        exit_status = plan_animation(from, universe, generations, film, &drawn->film_frame);
    drawn->frame_interval = frame_interval(asked, generations);
    if (film) drawn->interval = drawn->frame_interval;
    if (series_path(drawn)) drawn->interval = sample_interval(asked, generations);
    return exit_status;
}

static lb_status begin_picture(const pictures *drawn, picture *item, lb_error *error) {
    const settings *asked = drawn->asked;
    if (item->kind != ANIMATION && item->kind != TABLE) return LB_OK;
    LB_TRY(lb_safe_file_open(&item->file, item->path, error));
    if (item->kind == TABLE) return series_write_heading(item->file.stream, error);
    int delay_ms = given(asked, OPTION(DELAY)) ? asked->delay_ms : DEFAULT_FRAME_DELAY_MS;
    return animation_open(&drawn->film_frame, delay_ms, item->file.stream, &item->film, error);
}

static int begin(pictures *drawn, lb_universe *universe, lb_big generations) {
    lb_error error;
    drawn->next_frame = current_generation(universe);
    drawn->last_generation = lb_big_add(drawn->next_frame, generations);
    if (drawn->path_of_kind[CHART] &&
        chart_create(drawn->next_frame, drawn->last_generation, &drawn->plot, &error) != LB_OK)
        return report(NULL, &error);
    for (picture *item = drawn->items; item < drawn->items + drawn->count; item++)
        if (begin_picture(drawn, item, &error) != LB_OK) return report(item->path, &error);
    return EXIT_DONE;
}

int pictures_open(const source *from, lb_universe *universe, const lb_big *generations,
                  pictures **opened) {
    *opened = NULL;
    pictures *drawn = calloc(1, sizeof *drawn);
    if (!drawn) return complain(EXIT_FAILED, "out of memory");
    drawn->asked = from->asked;
    drawn->title = picture_title_for(from);
    int exit_status = list_pictures(drawn, from->asked);
    if (exit_status == EXIT_DONE) exit_status = plan(drawn, from, universe, *generations);
    if (exit_status == EXIT_DONE) exit_status = begin(drawn, universe, *generations);
    if (exit_status == EXIT_DONE)
        *opened = drawn;
    else
        pictures_close(drawn);
    return exit_status;
}

lb_big pictures_interval(const pictures *drawn) { return drawn->interval; }

static int stop_if_interrupted(void *context, double fraction) {
    (void)context;
    (void)fraction;
    return interrupted();
}

int pictures_sample(pictures *drawn, lb_universe *universe) {
    if (lb_big_sign(drawn->interval) == 0) return EXIT_DONE;
    sample now;
    lb_error error;
    lb_status status = series_path(drawn)
                           ? sample_take(universe, &now, &error)
                           : read_quantity(universe, LB_GENERATION, &now.generation, &error);
    if (status != LB_OK) return report(NULL, &error);
    if (drawn->plot) chart_add(drawn->plot, &now);

    bool frame_is_due = lb_big_compare(now.generation, drawn->next_frame) >= 0;
    if (frame_is_due)
        drawn->next_frame =
            smaller(lb_big_add(now.generation, drawn->frame_interval), drawn->last_generation);
    for (picture *item = drawn->items; item < drawn->items + drawn->count; item++) {
        if (item->kind == TABLE) status = series_write_row(item->file.stream, &now, &error);
        if (item->kind == ANIMATION && frame_is_due)
            status = animation_add(item->film, universe, (lb_progress){stop_if_interrupted, NULL},
                                   &error);
        if (status != LB_OK) return report(item->path, &error);
    }
    return EXIT_DONE;
}

static lb_status draw_still(picture *item, lb_universe *universe, const framing *frame,
                            lb_error *error) {
    LB_TRY(lb_safe_file_open(&item->file, item->path, error));
    progress_bar bar = progress_start("drawing");
    lb_status status = still_write(universe, frame, item->file.stream,
                                   (lb_progress){progress_update, &bar}, error);
    progress_clear(&bar);
    return status;
}

static lb_status draw_chart(const pictures *drawn, picture *item, const lb_universe *universe,
                            lb_error *error) {
    lb_universe_info info = read_info(universe);
    char subtitle[256];
    (void)snprintf(subtitle, sizeof subtitle, "%s%s", info.rule, info.suffix);
    LB_TRY(lb_safe_file_open(&item->file, item->path, error));
    return chart_write(drawn->plot, drawn->title.text, subtitle, item->file.stream, error);
}

/* Keeps the file only if `status` is LB_OK. */
static lb_status end_picture(picture *item, lb_status status, lb_error *error) {
    animation_close(item->film);
    item->film = NULL;
    return item->file.stream ? lb_safe_file_close(&item->file, status, error) : status;
}

static int finish_picture(const pictures *drawn, picture *item, lb_universe *universe) {
    lb_error error;
    lb_status status = LB_OK;
    if (item->kind == STILL) {
        framing frame;
        int exit_status = plan_still(drawn->asked, universe, item->path, &frame);
        if (exit_status != EXIT_DONE) return exit_status;
        status = draw_still(item, universe, &frame, &error);
    }
    if (item->kind == CHART) status = draw_chart(drawn, item, universe, &error);
    return end_picture(item, status, &error) == LB_OK ? EXIT_DONE : report(item->path, &error);
}

int pictures_finish(pictures *drawn, lb_universe *universe) {
    int first_failure = EXIT_DONE;
    for (picture *item = drawn->items; item < drawn->items + drawn->count; item++) {
        int exit_status = finish_picture(drawn, item, universe);
        if (first_failure == EXIT_DONE) first_failure = exit_status;
    }
    return first_failure;
}

void pictures_close(pictures *drawn) {
    if (!drawn) return;
    for (size_t i = 0; i < drawn->count; i++)
        (void)end_picture(&drawn->items[i], LB_CANCELLED, NULL);
    chart_destroy(drawn->plot);
    free(drawn);
}

picture_title picture_title_for(const source *from) {
    picture_title title = {"Random soup"};
    if (!from->pattern) return title;
    const char *name = lb_pattern_text(from->pattern, LB_PATTERN_NAME);
    const char *slash = strrchr(from->name, '/'), *file = slash ? slash + 1 : from->name;
    (void)snprintf(title.text, sizeof title.text, "%s", *name ? name : file);
    return title;
}
