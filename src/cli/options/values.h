/* The kinds of value that options take. Each reads all of `text`, and a failure's message says what
 * was expected. */
#ifndef CLI_OPTIONS_VALUES_H
#define CLI_OPTIONS_VALUES_H

#include "cli/settings.h"

enum { ITEM_SIZE = LB_NUMBER_SIZE };

typedef struct value_list {
    char items[MAX_LIST][ITEM_SIZE];
    size_t count;
} value_list;

/* Splits at any of `separators`, and trims the items. */
lb_status parse_list(const char *text, const char *separators, value_list *list, lb_error *error);

lb_status parse_coordinate(const char *text, lb_big *value, lb_error *error);
lb_status parse_count(const char *text, int64_t least, lb_big *value, lb_error *error);
lb_status parse_uint64(const char *text, int64_t least, uint64_t *value, lb_error *error);
lb_status parse_int32(const char *text, int32_t least, int32_t most, int32_t *value,
                      lb_error *error);

/* "100" or "100x70". */
lb_status parse_size(const char *text, grid_size *size, lb_error *error);

/* "0.3" or "30%". */
lb_status parse_fraction(const char *text, double *value, lb_error *error);

lb_status parse_seconds(const char *text, double *value, lb_error *error);

/* "512M", "1.5GiB": powers of 1024. */
lb_status parse_bytes(const char *text, uint64_t *value, lb_error *error);

lb_status parse_switch(const char *text, bool *value, lb_error *error);

#endif
