#ifndef CLI_OPTIONS_TEXT_FILE_H
#define CLI_OPTIONS_TEXT_FILE_H

#include <lifebench/lifebench.h>

/* Up to `limit` bytes of a small text file, as a string for free(): UTF-16 becomes UTF-8, a
 * byte-order mark is dropped, and every line ends in '\n'. `size` is the bytes read from the file.
 */
lb_status read_text_file(const char *path, size_t limit, char **text, size_t *size,
                         lb_error *error);

#endif
