#include "viewer/terminal/input.h"

#include <stdlib.h>
#include <string.h>

#include "base/arith.h"
#include "base/clock.h"
#include "viewer/controls.h"

static const double ESCAPE_SILENCE_SECONDS = 0.08;

/* Bits of an xterm mouse report's first number. */
enum { MOUSE_BUTTON = 3, MOUSE_MODIFIERS = 4 | 8 | 16, MOUSE_MOTION = 32, MOUSE_WHEEL = 64 };

/* "CODE;COLUMN;ROW", then M, or m for a release. */
static void obey_mouse(const char *report, int across, int down, viewer *view) {
    int numbers[3];
    char ending = 0;
    for (size_t i = 0; i < LB_COUNT(numbers); i++) {
        char *end;
        numbers[i] = (int)lb_clamp(strtol(report, &end, 10), 0, MAX_VIEW_SIDE);
        if (end == report || *end == '\0') return;
        ending = *end;
        report = end + 1;
    }
    int code = numbers[0], x = (numbers[1] - 1) * across, y = (numbers[2] - 1) * down;
    int which = code & MOUSE_BUTTON;
    if (ending == 'm')
        release_button(view);
    else if (code & MOUSE_MOTION)
        move_pointer(view, x, y);
    else if (code >= MOUSE_WHEEL && code < 2 * MOUSE_WHEEL && which < 2)
        turn_wheel(view, which == 0, x, y);
    else if (code < MOUSE_WHEEL && which <= BUTTON_RIGHT)
        press_button(view, (button)which, code & MOUSE_MODIFIERS, x, y);
}

static void obey_final_byte(char final, viewer *view) {
    switch (final) {
    case 'A': press_key(view, KEY_UP); break;
    case 'B': press_key(view, KEY_DOWN); break;
    case 'C': press_key(view, KEY_RIGHT); break;
    case 'D': press_key(view, KEY_LEFT); break;
    case 'P': press_key(view, 'h'); break; /* F1 */
    default: break;
    }
}

/* True when `byte` ends the sequence: ESC [ or ESC O, parameters, and a letter. ESC and anything
 * else is a key with Alt, which means nothing here. */
static bool extend_sequence(input_decoder *decoder, char byte) {
    if (decoder->length == sizeof decoder->sequence - 1) decoder->length--;
    decoder->sequence[decoder->length++] = byte;
    decoder->sequence[decoder->length] = '\0';
    if (decoder->length == 2) return byte != '[' && byte != 'O';
    return byte >= '@' && byte <= '~' && byte != '[';
}

static void take_byte(input_decoder *decoder, char byte, int across, int down, viewer *view) {
    if (byte == KEY_ESCAPE) {
        decoder->length = 1;
    } else if (decoder->length == 0) {
        press_key(view, (unsigned char)byte);
    } else if (extend_sequence(decoder, byte)) {
        if (strncmp(decoder->sequence + 1, "[<", 2) == 0)
            obey_mouse(decoder->sequence + 3, across, down, view);
        else if (decoder->length > 2)
            obey_final_byte(byte, view);
        decoder->length = 0;
    }
}

void input_feed(input_decoder *decoder, const char *bytes, size_t count, int across, int down,
                viewer *view) {
    for (size_t i = 0; i < count && !view->done; i++)
        take_byte(decoder, bytes[i], across, down, view);
    if (count > 0) {
        decoder->last_byte_at = lb_seconds();
    } else if (decoder->length == 1 &&
               lb_seconds() > decoder->last_byte_at + ESCAPE_SILENCE_SECONDS) {
        decoder->length = 0;
        press_key(view, KEY_ESCAPE);
    }
}
