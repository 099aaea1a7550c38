/* Turning text of unknown origin into UTF-8 that is safe on one line. */
#ifndef LB_FORMAT_UNICODE_H
#define LB_FORMAT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Either conversion writes at most this many bytes for each that it reads. */
enum { LB_UTF8_GROWTH = 3 };

/* Copies valid UTF-8, reads any other byte as Windows-1252 (which covers Latin-1), and turns
 * control characters other than tab, line separators and no-break spaces into plain spaces.
 * Returns the length of `clean`. */
size_t lb_utf8_clean(const char *text, size_t size, char *clean);

/* Zeroed, it is little-endian. */
typedef struct lb_utf16 {
    bool big_endian;
    uint32_t high_surrogate; /* waiting for its partner */
} lb_utf16;

/* Converts the next `size / 2` code units. Returns the length of `utf8`. */
size_t lb_utf16_convert(lb_utf16 *state, const uint8_t *bytes, size_t size, char *utf8);

#endif
