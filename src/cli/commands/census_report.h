#ifndef CLI_COMMANDS_CENSUS_REPORT_H
#define CLI_COMMANDS_CENSUS_REPORT_H

#include "cli/commands/analyze_common.h"

/* As a table, or with --json as JSON. Returns an exit status. */
int print_census(const settings *asked, const lb_census *census, double seconds, bool interrupted);

#endif
