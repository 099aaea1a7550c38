#include "render/numerals.h"

#include <string.h>

#include "base/arith.h"

enum { MAX_PLAIN_DIGITS = 12, MAX_MANTISSA_DIGITS = 6 };

static size_t without_trailing_zeros(const char *digits, size_t count) {
    while (count > 1 && digits[count - 1] == '0') count--;
    return count;
}

numeral numeral_of(lb_big value) {
    lb_big_text decimal = lb_big_format(value);
    const char *digits = decimal.text;
    numeral label = {{0}};
    size_t used = 0;
    if (*digits == '-') label.text[used++] = *digits++;
    size_t count = strlen(digits);
    bool plain = count <= MAX_PLAIN_DIGITS;
    size_t shown = plain ? count : without_trailing_zeros(digits, MAX_MANTISSA_DIGITS);
    for (size_t i = 0; i < shown; i++) {
        if (plain && i > 0 && (count - i) % 3 == 0) label.text[used++] = ',';
        if (!plain && i == 1) label.text[used++] = '.';
        label.text[used++] = digits[i];
    }
    if (!plain) (void)snprintf(label.text + used, sizeof label.text - used, "e%d", (int)count - 1);
    return label;
}

bool numeral_is_exact(lb_big value) {
    lb_big_text decimal = lb_big_format(value);
    const char *digits = decimal.text + (decimal.text[0] == '-');
    size_t count = strlen(digits);
    return count <= MAX_PLAIN_DIGITS ||
           without_trailing_zeros(digits, count) <= MAX_MANTISSA_DIGITS;
}

double ratio_of(lb_big part, lb_big whole) {
    if (lb_big_sign(whole) == 0) return 0;
    int excess = (int)lb_max(0, lb_big_bit_length(whole) - 64);
    return lb_big_to_double(lb_big_shift_right(part, excess)) /
           lb_big_to_double(lb_big_shift_right(whole, excess));
}
