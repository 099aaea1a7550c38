#include "base/units.h"
#include "support/test.h"

static void assert_label(lb_label got, const char *wanted) {
    assert_string_equal(got.text, wanted);
}

TEST(labels_keep_three_digits) {
    assert_label(lb_label_count(950), "950");
    assert_label(lb_label_count(999.7e9), "1.00 T");
    assert_label(lb_label_count(12.34e6), "12.3 M");
    assert_label(lb_label_count(5e30), "5.00e+30");
    assert_label(lb_label_bytes(512), "512 bytes");
    assert_label(lb_label_bytes(1.25e13), "11.4 TiB");
    assert_label(lb_label_seconds(0.0012), "1.20 ms");
    assert_label(lb_label_seconds(200), "3 min 20 s");
    assert_label(lb_label_seconds(18120), "5 h 02 min");
    assert_label(lb_label_seconds(12 * 86400), "12 days");
    assert_label(lb_label_seconds(1e20), "3.17e+12 years");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(labels_keep_three_digits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
