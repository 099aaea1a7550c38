#include "cli/program.h"

#include <signal.h>

#include "cli/console.h"
#include "cli/options/help.h"

static int dispatch(const command *chosen, const settings *asked) {
    console_set_quiet(given(asked, OPTION(QUIET)));
    if (given(asked, OPTION(HELP)))
        print_help(chosen);
    else if (given(asked, OPTION(VERSION)))
        printf("lifebench %s\n", lb_version());
    else
        return chosen->run(asked);
    return EXIT_DONE;
}

int run_program(int argc, char **argv) {
    /* A write past the file-size limit should fail like any other, not end the process. */
    (void)signal(SIGXFSZ, SIG_IGN);

    const command *chosen;
    settings asked;
    int status = parse_arguments(argc, argv, &chosen, &asked);
    if (status == EXIT_DONE) status = dispatch(chosen, &asked);
    if (status == EXIT_DONE) status = flush_results();
    release_settings(&asked);
    return status;
}
