#include <lifebench/lifebench.h>

int main(void) {
    lb_error error;
    lb_pattern *pattern = NULL;
    lb_universe *universe = NULL;
    char population[LB_NUMBER_SIZE];

    int failed =
        lb_pattern_lookup("r-pentomino", &pattern, &error) ||
        lb_universe_create(pattern, NULL, &universe, &error) ||
        lb_universe_advance_text(universe, "2^100", NULL, NULL, &error) ||
        lb_universe_get_text(universe, LB_POPULATION, population, sizeof population, &error);
    puts(failed ? error.message : population);

    lb_universe_destroy(universe);
    lb_pattern_destroy(pattern);
    return failed;
}
