/* Takes the place of window/ in a build without SDL2's headers. */
#include "base/error.h"
#include "viewer/window.h"

static lb_status fail_absent(lb_error *error) {
    return lb_fail(error, LB_ERROR_UNSUPPORTED, "this build has no SDL2 to open a window with");
}

lb_status window_open(viewer *view, int width, int height, window **opened, lb_error *error) {
    (void)view, (void)width, (void)height, (void)opened;
    return fail_absent(error);
}

lb_status window_turn(window *win, lb_error *error) {
    (void)win;
    return fail_absent(error);
}

void window_close(window *win) { (void)win; }
