/* The quick way through a small soup on the plane. The few soups that it cannot see to their end
 * are left to lb_find_fate. */
#ifndef LB_ANALYSIS_CENSUS_FAST_PATH_H
#define LB_ANALYSIS_CENSUS_FAST_PATH_H

#include "analysis/census/arena.h"
#include "analysis/lab.h"
#include "analysis/tally.h"

typedef struct lb_fast_path lb_fast_path;

typedef enum lb_verdict { LB_SOUP_UNDECIDED, LB_SOUP_SETTLED, LB_SOUP_TOO_POPULOUS } lb_verdict;

/* It keeps `lab` and `tally`. NULL if out of memory; release it with free. */
lb_fast_path *lb_fast_path_create(lb_lab *lab, const lb_census_kernels *kernels, lb_tally *tally);

/* If soup number `index` settles, counts its objects and sets a generation by which it had. */
lb_status lb_fast_path_run(lb_fast_path *path, const lb_patch *soup, uint64_t index,
                           lb_verdict *verdict, int64_t *settled_by);

#endif
