#include "cli/commands/checkpoint.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/clock.h"
#include "base/path.h"
#include "base/safe_file.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/processes.h"

static const double DEFAULT_INTERVAL = 60;

/* A name that asks for a text format with the whole state gets it. Formats are told by content, so
 * any other name can hold the fastest one. */
static const char *format_for(const char *path, const lb_universe *universe) {
    static const char *const whole_state[] = {".rle", ".rle.gz", ".mc", ".mc.gz"};
    for (size_t i = 0; i < LB_COUNT(whole_state); i++)
        if (lb_path_ends_with(path, whole_state[i])) return whole_state[i] + 1;
    lb_universe_info info = {.struct_size = sizeof info};
    (void)lb_universe_describe(universe, &info, NULL);
    return lb_rect_is_empty(info.grid) ? "mc" : "lbs";
}

int checkpoint_open(checkpoint *kept, const settings *asked, const lb_universe *universe) {
    *kept = (checkpoint){.path = asked->checkpoint, .interval = DEFAULT_INTERVAL, .due = INFINITY};
    if (given(asked, OPTION(CHECKPOINT_EVERY))) {
        if (!kept->path)
            return complain(EXIT_BAD_REQUEST, "--checkpoint-every needs --checkpoint FILE");
        kept->interval = asked->checkpoint_seconds;
    }
    if (!kept->path) return EXIT_DONE;
    if (strcmp(kept->path, "-") == 0)
        return complain(EXIT_BAD_REQUEST, "--checkpoint needs a file");
    lb_error error;
    if (lb_safe_file_check(kept->path, &error) != LB_OK) return report(kept->path, &error);
    kept->format = format_for(kept->path, universe);
    kept->due = lb_seconds() + kept->interval;
    return EXIT_DONE;
}

bool checkpoint_is_due(const checkpoint *kept) { return kept->path && lb_seconds() >= kept->due; }

int checkpoint_save(checkpoint *kept, lb_universe *universe) {
    if (!kept->path) return EXIT_DONE;
    lb_error error;
    if (save_universe(universe, kept->path, kept->format, &error) != LB_OK)
        return report(kept->path, &error);
    /* Counted from the end of the save, so that a slow disk cannot starve the run. */
    kept->due = lb_seconds() + kept->interval;
    return EXIT_DONE;
}

void checkpoint_rescue(lb_universe *universe, const char *path) {
    char rescued[PATH_MAX + 8];
    const char *format = format_for("", universe);
    lb_error error;
    (void)snprintf(rescued, sizeof rescued, "%s.%s", path, format);
    if (access(rescued, F_OK) != 0 && save_universe(universe, rescued, format, &error) == LB_OK)
        complain(EXIT_FAILED, "the cells were saved to %s instead", rescued);
}
