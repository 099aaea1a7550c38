#include "cli/options/values.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/limits.h"

#define EXPECTED(error, ...) lb_fail(error, LB_ERROR_ARGUMENT, "expected " __VA_ARGS__)

lb_status parse_list(const char *text, const char *separators, value_list *list, lb_error *error) {
    for (list->count = 0;; text++) {
        if (list->count == MAX_LIST) return EXPECTED(error, "at most %d items", MAX_LIST);
        text += strspn(text, " \t");
        size_t span = strcspn(text, separators), length = span;
        while (length > 0 && isblank((unsigned char)text[length - 1])) length--;
        if (length >= ITEM_SIZE) return EXPECTED(error, "fewer than %d characters", ITEM_SIZE);
        (void)snprintf(list->items[list->count++], ITEM_SIZE, "%.*s", (int)length, text);
        text += span;
        if (!*text) return LB_OK;
    }
}

lb_status parse_coordinate(const char *text, lb_big *value, lb_error *error) {
    if (lb_big_parse(text, value) == LB_OK) return LB_OK;
    return EXPECTED(error, "whole numbers within 2^%d", LB_MAX_NUMBER_LOG2);
}

lb_status parse_count(const char *text, int64_t least, lb_big *value, lb_error *error) {
    if (lb_big_parse(text, value) == LB_OK && lb_big_compare(*value, lb_big_from(least)) >= 0)
        return LB_OK;
    return EXPECTED(error, "a whole number from %lld to 2^%d, such as 1000, 1e6 or 2^100",
                    (long long)least, LB_MAX_NUMBER_LOG2);
}

lb_status parse_uint64(const char *text, int64_t least, uint64_t *value, lb_error *error) {
    lb_big parsed;
    if (parse_count(text, least, &parsed, NULL) != LB_OK || lb_big_bit_length(parsed) > 64)
        return EXPECTED(error, "a whole number from %lld to 2^64 - 1", (long long)least);
    *value = parsed.limb[0];
    return LB_OK;
}

lb_status parse_int32(const char *text, int32_t least, int32_t most, int32_t *value,
                      lb_error *error) {
    uint64_t parsed;
    if (parse_uint64(text, least, &parsed, NULL) != LB_OK || parsed > (uint64_t)most)
        return EXPECTED(error, "a whole number from %d to %d", least, most);
    *value = (int32_t)parsed;
    return LB_OK;
}

lb_status parse_size(const char *text, grid_size *size, lb_error *error) {
    value_list sides;
    int32_t width, height;
    if (parse_list(text, "xX", &sides, NULL) != LB_OK || sides.count > 2 ||
        parse_int32(sides.items[0], 1, LB_MAX_SIDE, &width, NULL) != LB_OK ||
        parse_int32(sides.items[sides.count - 1], 1, LB_MAX_SIDE, &height, NULL) != LB_OK)
        return EXPECTED(error, "N or WxH, with sides from 1 to %lld", (long long)LB_MAX_SIDE);
    *size = (grid_size){width, height};
    return LB_OK;
}

/* A decimal number that is not negative, and what follows it. NaN if there is none. */
static double leading_number(const char *text, const char **unit) {
    char *end;
    double value = strtod(text, &end);
    *unit = end + strspn(end, " ");
    bool plain = end > text && strspn(text, "0123456789.eE+-") >= (size_t)(end - text);
    return plain && value >= 0 ? value : NAN;
}

lb_status parse_fraction(const char *text, double *value, lb_error *error) {
    const char *unit;
    *value = leading_number(text, &unit);
    if (strcmp(unit, "%") == 0) {
        /* Read again as "30e-2", so that it is the very number that "0.3" is. */
        char scaled[ITEM_SIZE];
        (void)snprintf(scaled, sizeof scaled, "%.*se-2", (int)strcspn(text, " %"), text);
        *value = strpbrk(text, "eE") || isnan(*value) ? *value / 100 : strtod(scaled, NULL);
        unit++;
    }
    if (!*unit && *value <= 1) return LB_OK;
    return EXPECTED(error, "a fraction from 0 to 1 or a percentage, such as 0.3 or 30%%");
}

lb_status parse_seconds(const char *text, double *value, lb_error *error) {
    const char *unit;
    *value = leading_number(text, &unit);
    if ((!*unit || strcmp(unit, "s") == 0) && *value > 0 && isfinite(*value)) return LB_OK;
    return EXPECTED(error, "a number of seconds above 0");
}

lb_status parse_bytes(const char *text, uint64_t *value, lb_error *error) {
    static const char prefixes[] = "KMGTP";
    const char *unit;
    double bytes = leading_number(text, &unit);
    const char *prefix = *unit ? strchr(prefixes, toupper((unsigned char)*unit)) : NULL;
    if (prefix) {
        bytes = ldexp(bytes, 10 * (int)(prefix - prefixes + 1));
        unit += unit[1] == 'i' ? 2 : 1;
    }
    if ((*unit && strcasecmp(unit, "B") != 0) || !(bytes >= 1 && bytes < 0x1p63))
        return EXPECTED(error, "an amount of memory such as 512M or 8G");
    *value = (uint64_t)bytes;
    return LB_OK;
}

lb_status parse_switch(const char *text, bool *value, lb_error *error) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < LB_COUNT(words); i++) {
        *value = i % 2;
        if (strcasecmp(text, words[i]) == 0) return LB_OK;
    }
    return EXPECTED(error, "true or false");
}
