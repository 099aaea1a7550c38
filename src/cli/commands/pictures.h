/* The outputs of `run` that draw it: .png, .gif, .csv and .svg. The int functions return an exit
 * status, having said why if it is not 0. */
#ifndef CLI_COMMANDS_PICTURES_H
#define CLI_COMMANDS_PICTURES_H

#include "cli/source.h"

typedef struct pictures pictures;

bool is_picture_path(const char *path);

/* Before a run of `generations`: plans every picture among the outputs, and refuses one that is
 * absurd or cannot be written. `universe` is left as it is; a rehearsal starts its own from `from`.
 */
int pictures_open(const source *from, lb_universe *universe, const lb_big *generations,
                  pictures **opened);

/* The generations between samples; 0 if only the last generation matters. */
lb_big pictures_interval(const pictures *drawn);

/* Call at the start, after each interval, and at the end if that falls between two. */
int pictures_sample(pictures *drawn, lb_universe *universe);

/* Draws the last generation and puts the files in place. */
int pictures_finish(pictures *drawn, lb_universe *universe);

/* Discards whatever was not finished. Accepts NULL. */
void pictures_close(pictures *drawn);

/* What a chart or a window is headed with: the user's text, which may hold any bytes. */
typedef struct picture_title {
    char text[256];
} picture_title;

picture_title picture_title_for(const source *from);

#endif
