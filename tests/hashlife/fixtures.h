/* What the HashLife tests share. */
#ifndef TESTS_HASHLIFE_FIXTURES_H
#define TESTS_HASHLIFE_FIXTURES_H

#include "engine/hashlife/hashlife.h"
#include "support/grid.h"

/* Rows of '.' and 'O', each ended by '$'. */
extern const char GLIDER[], GOSPER_GUN[], ACORN[];

/* An engine that holds `picture` with its corner at (0, 0). */
lb_engine *engine_showing(lb_engine_create_fn *create, const lb_engine_config *config,
                          const char *picture);

lb_big number(const char *text);
void assert_big_equal(lb_big got, lb_big wanted);
void advance_far(lb_engine *engine, lb_big generations);

static inline lb_hashlife *inside(lb_engine *engine) { return (lb_hashlife *)engine; }

#endif
