/* "Did you mean": the known word that is closest to a mistyped one. */
#ifndef CLI_OPTIONS_SUGGEST_H
#define CLI_OPTIONS_SUGGEST_H

#include <stddef.h>

/* Set `typed` and `length`, and zero the rest. */
typedef struct suggestion {
    const char *typed;
    size_t length;
    size_t distance;
    char text[64]; /* "; did you mean ...?", or empty while nothing is close */
} suggestion;

/* `prefix` is shown before the candidate, and is not compared. */
void suggestion_consider(suggestion *best, const char *prefix, const char *candidate);

#endif
