/* One program at a time on a pseudo-terminal, with just enough of a screen to read it back. */
#ifndef TESTS_TERMINAL_PTY_H
#define TESTS_TERMINAL_PTY_H

#include "cli/launch.h"

/* As a shell would start it: a job in the foreground of its controlling terminal, 80 by 24 and with
 * no display. `arguments` is a line for sh. Returns the job. */
pid_t pty_start(const char *arguments);

void pty_type(const char *bytes);
void pty_resize(int columns, int rows);

/* Waits until the screen has `text` at this place, counted from 1; a row of 0 is anywhere. */
void pty_await_at(int column, int row, const char *text);
void pty_await(const char *text);

/* Waits until the terminal's settings and modes are what they were at the start. */
void pty_await_restored(void);

/* Waits for the end, checks that the terminal was restored, and returns the exit status. */
int pty_finish(void);

/* Everything that the program has written. */
const char *pty_transcript(void);

#endif
