/* A terminal's bytes, turned into keys and mouse events. */
#ifndef VIEWER_TERMINAL_INPUT_H
#define VIEWER_TERMINAL_INPUT_H

#include "viewer/viewer.h"

/* An escape sequence may arrive in pieces. Zeroed, it is between sequences. */
typedef struct input_decoder {
    char sequence[32];
    size_t length;
    double last_byte_at;
} input_decoder;

/* A character covers `across` by `down` pixels. Call it with no bytes too, since only a silence
 * tells the Escape key from the start of a sequence. */
void input_feed(input_decoder *decoder, const char *bytes, size_t count, int across, int down,
                viewer *view);

#endif
