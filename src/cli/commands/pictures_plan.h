/* What the pictures of a run will show, settled before the run starts. The int functions return an
 * exit status, having said why if it is not 0. */
#ifndef CLI_COMMANDS_PICTURES_PLAN_H
#define CLI_COMMANDS_PICTURES_PLAN_H

#include "cli/source.h"
#include "render/framing.h"

/* Generations from one frame or sample to the next. */
lb_big frame_interval(const settings *asked, lb_big generations);
lb_big sample_interval(const settings *asked, lb_big generations);

/* Whether a PNG's framing is the same at every generation. */
bool framing_is_fixed(const settings *asked, const lb_universe *universe);

/* The second is the first, with its failure explained. */
lb_status frame_still(const settings *asked, lb_universe *universe, framing *frame,
                      lb_error *error);
int plan_still(const settings *asked, lb_universe *universe, const char *path, framing *frame);

/* One framing for every frame. Where that is not fixed, it takes a rehearsal of the run. */
int plan_animation(const source *from, lb_universe *universe, lb_big generations, const char *path,
                   framing *frame);

int plan_series(const settings *asked, lb_big generations, const char *path);

#endif
