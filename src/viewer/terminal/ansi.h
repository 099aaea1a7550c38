/* A mosaic as the bytes that put it on a terminal. Only rows that have changed are sent. */
#ifndef VIEWER_TERMINAL_ANSI_H
#define VIEWER_TERMINAL_ANSI_H

#include "viewer/terminal/mosaic.h"

typedef enum colour_depth { NO_COLOUR, COLOURS_256, TRUE_COLOUR } colour_depth;

/* Set `depth` and zero the rest. */
typedef struct ansi_screen {
    colour_depth depth;
    mosaic_tile *shown; /* NULL if what the terminal shows is not known */
    char *bytes;
    size_t length;
} ansi_screen;

/* From NO_COLOR, COLORTERM and TERM. */
colour_depth ansi_depth_from_environment(void);

/* Fills `bytes` and `length`. Call ansi_forget first if the size has changed. */
lb_status ansi_encode(ansi_screen *screen, const mosaic *picture, lb_error *error);

/* Frees its memory, after which everything is sent again. */
void ansi_forget(ansi_screen *screen);

/* The characters alone, as lines of UTF-8. */
void ansi_print_plain(const mosaic *picture, FILE *stream);

#endif
