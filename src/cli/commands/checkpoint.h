/* --checkpoint: the state of a run, saved every so often. The int functions return an exit status,
 * having said why if it is not 0, and do nothing if no checkpoint was asked for. */
#ifndef CLI_COMMANDS_CHECKPOINT_H
#define CLI_COMMANDS_CHECKPOINT_H

#include "cli/settings.h"

typedef struct checkpoint {
    const char *path;
    const char *format;
    double interval, due;
} checkpoint;

/* Refuses a file that cannot be written or would lose part of the state. */
int checkpoint_open(checkpoint *kept, const settings *asked, const lb_universe *universe);

bool checkpoint_is_due(const checkpoint *kept);

int checkpoint_save(checkpoint *kept, lb_universe *universe);

/* A last resort, when the cells could not be saved to `path`: tries a compact format under a longer
 * name that is not taken, and says so if that works. */
void checkpoint_rescue(lb_universe *universe, const char *path);

#endif
