#include "support/universe.h"

lb_status try_universe(const char *pattern, const lb_universe_options *options,
                       lb_universe **universe, lb_error *error) {
    lb_pattern *loaded;
    lb_status status = lb_pattern_lookup(pattern, &loaded, NULL);
    if (status != LB_OK) status = lb_pattern_parse(pattern, strlen(pattern), NULL, &loaded, error);
    if (status != LB_OK) return status;
    status = lb_universe_create(loaded, options, universe, error);
    lb_pattern_destroy(loaded);
    return status;
}

lb_universe *universe_of(const char *pattern, const lb_universe_options *options) {
    lb_universe *universe;
    assert_ok(try_universe(pattern, options, &universe, &error));
    return universe;
}

lb_universe *soup_universe(uint64_t seed, const lb_universe_options *options) {
    lb_universe *universe;
    assert_ok(lb_universe_create_soup(0.5, seed, options, &universe, &error));
    return universe;
}

void advance_by(lb_universe *universe, uint64_t generations) {
    assert_ok(lb_universe_advance(universe, generations, NULL, NULL, &error));
}

int64_t quantity_of(lb_universe *universe, lb_quantity quantity) {
    int64_t value;
    assert_ok(lb_universe_get(universe, quantity, &value, &error));
    return value;
}

uint64_t digest_of(lb_universe *universe) {
    uint64_t digest;
    assert_ok(lb_universe_digest(universe, &digest, &error));
    return digest;
}

lb_universe_info info_of(const lb_universe *universe) {
    lb_universe_info info = {.struct_size = sizeof info};
    assert_ok(lb_universe_describe(universe, &info, &error));
    return info;
}

void assert_bounds(lb_universe *universe, lb_rect wanted) {
    assert_int_equal(quantity_of(universe, LB_BOUNDS_X), wanted.x);
    assert_int_equal(quantity_of(universe, LB_BOUNDS_Y), wanted.y);
    assert_int_equal(quantity_of(universe, LB_BOUNDS_WIDTH), wanted.width);
    assert_int_equal(quantity_of(universe, LB_BOUNDS_HEIGHT), wanted.height);
}
