#ifndef CLI_INTERRUPT_H
#define CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP only make `interrupted` true, so that the job can stop in
 * good order. Another signal, a second or more later, ends the process. */
void catch_interrupts(void);

bool interrupted(void);

#endif
