#include "base/big.h"
#include "support/test.h"

static lb_big parsed(const char *text) {
    lb_big value = {{0}};
    assert_int_equal(lb_big_parse(text, &value), LB_OK);
    return value;
}

static void assert_big(lb_big value, const char *wanted) {
    lb_big_text got = lb_big_format(value);
    assert_string_equal(got.text, wanted);
}

TEST(reads_every_spelling) {
    assert_big(parsed("0"), "0");
    assert_big(parsed("-12"), "-12");
    assert_big(parsed("2.5e9"), "2500000000");
    assert_big(parsed("3E31"), "30000000000000000000000000000000");
    assert_big(parsed("2^100"), "1267650600228229401496703205376");
    assert_int_equal(lb_big_bit_length(parsed("2^1000")), 1001);
}

TEST(refuses_junk_and_excess) {
    const char *junk[] = {"", "-", "12abc", "1.5", "1.000", "1e", "1e-3", "2^", "^2", " 1", "--1"};
    const char *excess[] = {"2^1001", "1e302", "9^99999999999999999999999"};
    lb_big value;
    for (size_t i = 0; i < LB_COUNT(junk); i++)
        assert_int_equal(lb_big_parse(junk[i], &value), LB_ERROR_ARGUMENT);
    for (size_t i = 0; i < LB_COUNT(excess); i++)
        assert_int_equal(lb_big_parse(excess[i], &value), LB_ERROR_LIMIT);
}

TEST(agrees_with_machine_integers) {
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        int64_t a = random_between(&seed, -INT32_MAX, INT32_MAX),
                b = random_between(&seed, 1, 99999);
        lb_big big = lb_big_from(a);
        uint64_t remainder;
        lb_big quotient = lb_big_divide(big, (uint64_t)b, &remainder);
        assert_int_equal(lb_big_compare(quotient, lb_big_from(lb_floor_div(a, b))), 0);
        assert_int_equal(remainder, lb_floor_mod(a, b));
        assert_int_equal(lb_big_compare(lb_big_mul(lb_big_from(-b), big), lb_big_from(-a * b)), 0);
        assert_int_equal(lb_big_compare(big, lb_big_from(b)), (a > b) - (a < b));
        lb_big shifted = lb_big_shift_right(lb_big_shift_left(big, i), i + 3);
        assert_int_equal(lb_big_clamp(shifted, INT64_MIN, INT64_MAX), lb_floor_div(a, 8));
    }
}

TEST(knows_what_fits_64_bits) {
    int64_t value = 7;
    assert_false(lb_big_to_int64(parsed("2^63"), &value));
    assert_true(lb_big_to_int64(parsed("-2^63"), &value));
    assert_true(value == INT64_MIN);
    assert_int_equal(lb_big_clamp(parsed("-1e40"), -5, 5), -5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_spelling),
        cmocka_unit_test(refuses_junk_and_excess),
        cmocka_unit_test(agrees_with_machine_integers),
        cmocka_unit_test(knows_what_fits_64_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
