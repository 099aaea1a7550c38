#include "cli/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <time.h>

/* When the first signal came, in milliseconds; 0 before that. */
static atomic_llong first_signal;

/* One Ctrl-C can arrive twice, from the terminal and from a wrapper such as timeout. */
static void on_signal(int number) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long long now = time.tv_sec * 1000LL + time.tv_nsec / 1000000 + 1, first = 0;
    if (atomic_compare_exchange_strong(&first_signal, &first, now) || now - first < 1000) return;
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void catch_interrupts(void) {
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* Under nohup a hang-up is ignored, and must stay so. */
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler == SIG_DFL)
        sigaction(SIGHUP, &action, NULL);
}

bool interrupted(void) { return atomic_load(&first_signal) != 0; }
