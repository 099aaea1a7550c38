/* lb_big to and from text. */
#include <string.h>

#include "base/big.h"
#include "base/error.h"
#include "base/limits.h"

static const char DIGITS[] = "0123456789";

lb_big_text lb_big_format(lb_big a) {
    char reversed[LB_NUMBER_SIZE];
    size_t count = 0;
    bool negative = lb_big_sign(a) < 0;
    if (negative) a = lb_big_negate(a);
    do {
        uint64_t digit;
        a = lb_big_divide(a, 10, &digit);
        reversed[count++] = DIGITS[digit];
    } while (lb_big_sign(a) > 0);
    if (negative) reversed[count++] = '-';

    lb_big_text result = {{0}};
    for (size_t i = 0; i < count; i++) result.text[i] = reversed[count - 1 - i];
    return result;
}

static lb_status multiply_add(lb_big *value, lb_big factor, int addend, int max_log2) {
    *value = lb_big_add(lb_big_mul(*value, factor), lb_big_from(addend));
    return lb_big_compare(*value, lb_big_power_of_two(max_log2)) > 0 ? LB_ERROR_LIMIT : LB_OK;
}

static lb_status append_digits(lb_big *value, const char *text, size_t length, int max_log2) {
    if (length == 0) return LB_ERROR_ARGUMENT;
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9') return LB_ERROR_ARGUMENT;
        LB_TRY(multiply_add(value, lb_big_from(10), text[i] - '0', max_log2));
    }
    return LB_OK;
}

lb_status lb_big_parse_decimal(const char *text, size_t length, int max_log2, lb_big *value) {
    size_t sign = length > 0 && (*text == '-' || *text == '+');
    lb_big parsed = {{0}};
    LB_TRY(append_digits(&parsed, text + sign, length - sign, max_log2));
    *value = sign && *text == '-' ? lb_big_negate(parsed) : parsed;
    return LB_OK;
}

/* Clamped: any base above 1 has passed the limit long before. */
static lb_status parse_exponent(const char *text, int64_t *exponent) {
    lb_big parsed;
    LB_TRY(lb_big_parse_decimal(text, strlen(text), LB_MAX_NUMBER_LOG2, &parsed));
    *exponent = lb_big_clamp(parsed, -1, INT64_C(4) * LB_MAX_NUMBER_LOG2);
    return *exponent < 0 ? LB_ERROR_ARGUMENT : LB_OK;
}

static lb_status scale(lb_big *value, lb_big base, int64_t exponent) {
    for (int64_t i = 0; i < exponent; i++) LB_TRY(multiply_add(value, base, 0, LB_MAX_NUMBER_LOG2));
    return LB_OK;
}

static lb_status parse_unsigned(const char *text, lb_big *value) {
    size_t whole = strspn(text, DIGITS), decimals = 0;
    int64_t exponent = 0;
    *value = lb_big_from(0);
    LB_TRY(append_digits(value, text, whole, LB_MAX_NUMBER_LOG2));
    text += whole;
    if (*text == '^') {
        lb_big base = *value;
        *value = lb_big_from(1);
        LB_TRY(parse_exponent(text + 1, &exponent));
        return scale(value, base, exponent);
    }
    if (*text == '.') {
        decimals = strspn(++text, DIGITS);
        LB_TRY(append_digits(value, text, decimals, LB_MAX_NUMBER_LOG2));
        text += decimals;
    }
    if (*text == 'e' || *text == 'E')
        LB_TRY(parse_exponent(text + 1, &exponent));
    else if (*text)
        return LB_ERROR_ARGUMENT;
    /* "1.000" is refused: to half the world it means a thousand. */
    if (exponent < (int64_t)decimals) return LB_ERROR_ARGUMENT;
    return scale(value, lb_big_from(10), exponent - (int64_t)decimals);
}

lb_status lb_big_parse(const char *text, lb_big *value) {
    lb_big parsed;
    LB_TRY(parse_unsigned(text + (*text == '-' || *text == '+'), &parsed));
    *value = *text == '-' ? lb_big_negate(parsed) : parsed;
    return LB_OK;
}
