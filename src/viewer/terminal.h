/* The viewer in a terminal. */
#ifndef VIEWER_TERMINAL_H
#define VIEWER_TERMINAL_H

#include "viewer/viewer.h"

/* Whether a descriptor is a terminal that can move its cursor. */
bool terminal_can_animate(int output);

/* Starts the viewer, runs it until it is done, and stops it. */
lb_status terminal_run(viewer *view, int output, bool braille, lb_error *error);

/* The current generation as plain lines of text, for a viewer that has not started. */
lb_status terminal_print(viewer *view, FILE *stream, bool braille, lb_error *error);

#endif
