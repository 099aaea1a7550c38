/* The public interface, with any failure failing the test. */
#ifndef TESTS_SUPPORT_UNIVERSE_H
#define TESTS_SUPPORT_UNIVERSE_H

#include "support/test.h"

/* WITH(.width = 8, .height = 8) is a pointer to those options. */
#define WITH(...) (&(lb_universe_options){.struct_size = sizeof(lb_universe_options), __VA_ARGS__})

/* `pattern` is a built-in's name, or the content of a file. */
lb_status try_universe(const char *pattern, const lb_universe_options *options,
                       lb_universe **universe, lb_error *error);
lb_universe *universe_of(const char *pattern, const lb_universe_options *options);

/* At density one half. */
lb_universe *soup_universe(uint64_t seed, const lb_universe_options *options);

void advance_by(lb_universe *universe, uint64_t generations);
int64_t quantity_of(lb_universe *universe, lb_quantity quantity);
uint64_t digest_of(lb_universe *universe);
lb_universe_info info_of(const lb_universe *universe);
void assert_bounds(lb_universe *universe, lb_rect wanted);

#endif
