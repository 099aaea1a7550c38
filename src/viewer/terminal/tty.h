/* Takes over a terminal, and gives it back as it was however the process ends or is suspended.
 * SIGINT and SIGTERM are the caller's to catch. A process can hold one terminal at a time. */
#ifndef VIEWER_TERMINAL_TTY_H
#define VIEWER_TERMINAL_TTY_H

#include <lifebench/lifebench.h>
#include <stdbool.h>

typedef struct tty_events {
    size_t byte_count;
    bool disturbed; /* resized, or back from a suspension: all of it needs drawing again */
    bool hung_up;
} tty_events;

lb_status tty_open(int output, lb_error *error);

/* Waits for input, a signal, tty_wake or the timeout. */
tty_events tty_wait(char *bytes, size_t capacity, int timeout_ms);

/* Any thread may call this while the terminal is open. */
void tty_wake(void *unused);

/* Does nothing while the job is in the background. */
void tty_write(const char *bytes, size_t count);

/* 80 by 24 if `descriptor` does not say. */
void tty_size(int descriptor, int *columns, int *rows);

/* Gives the screen and keyboard back at once, while tty_wake still works. */
void tty_restore(void);

void tty_close(void);

#endif
