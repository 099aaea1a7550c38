#include "cli/options/suggest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/arith.h"

enum { MAX_WORD = 32 };

/* Levenshtein's, ignoring letter case. */
static size_t edit_distance(const char *typed, size_t length, const char *known) {
    int64_t row[MAX_WORD + 1];
    for (size_t i = 0; i <= length; i++) row[i] = (int64_t)i;
    for (; *known; known++) {
        int64_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            int64_t replaced =
                diagonal + (tolower((unsigned char)typed[i - 1]) != tolower((unsigned char)*known));
            diagonal = row[i];
            row[i] = lb_min(replaced, lb_min(row[i], row[i - 1]) + 1);
        }
    }
    return (size_t)row[length];
}

void suggestion_consider(suggestion *best, const char *prefix, const char *candidate) {
    if (best->length < 3 || best->length > MAX_WORD) return;
    bool abbreviated = strncasecmp(best->typed, candidate, best->length) == 0;
    size_t distance = abbreviated ? 1 : edit_distance(best->typed, best->length, candidate);
    if (distance > 2 || (best->text[0] && distance >= best->distance)) return;
    best->distance = distance;
    (void)snprintf(best->text, sizeof best->text, "; did you mean %s%s?", prefix, candidate);
}
