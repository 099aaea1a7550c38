#include "cli/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/units.h"
#include "cli/console.h"
#include "cli/interrupt.h"

static const double FIRST_DRAW = 0.4, REDRAW = 0.1, FIRST_LOG_LINE = 5;

progress_bar progress_start(const char *label) {
    const char *terminal = getenv("TERM");
    bool on_terminal = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    double now = lb_seconds();
    return (progress_bar){label, now, now + (on_terminal ? FIRST_DRAW : FIRST_LOG_LINE),
                          on_terminal, false};
}

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void draw(progress_bar *bar, double fraction, double elapsed) {
    static const char full[] = "########################", empty[] = "........................";
    char time[64], line[256];
    if (fraction > 0)
        (void)snprintf(time, sizeof time, "%s left",
                       lb_label_seconds(ceil(elapsed * (1 - fraction) / fraction)).text);
    else
        (void)snprintf(time, sizeof time, "%s so far", lb_label_seconds(elapsed).text);
    if (!bar->on_terminal) {
        note("%s: %d%%, %s", bar->label, (int)(100 * fraction), time);
        return;
    }
    int filled = (int)(fraction * (sizeof full - 1));
    (void)snprintf(line, sizeof line, "[%.*s%s] %3d%%  %s  %s", filled, full, &empty[filled],
                   (int)(100 * fraction), time, bar->label);
    /* A line that wrapped could not be redrawn. */
    (void)fprintf(stderr, "\r%.*s\033[K", terminal_columns() - 1, line);
    bar->visible = true;
}

int progress_update(void *context, double fraction) {
    progress_bar *bar = context;
    double now = lb_seconds(), elapsed = now - bar->started;
    if (now >= bar->next_draw && !console_is_quiet()) {
        draw(bar, fmin(fmax(fraction, 0), 1), elapsed);
        /* Ever rarer in a log, so that a week's run leaves few lines. */
        bar->next_draw = now + (bar->on_terminal ? REDRAW : fmax(FIRST_LOG_LINE, elapsed / 4));
    }
    return interrupted();
}

void progress_clear(progress_bar *bar) {
    if (bar->visible) (void)fputs("\r\033[K", stderr);
    bar->visible = false;
}
