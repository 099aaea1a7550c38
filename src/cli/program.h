#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

/* Runs the one of COMMANDS that the arguments name, and returns the exit status. */
int run_program(int argc, char **argv);

#endif
