/* Fails each write, sync and rename in turn, in every format. */
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#include "faults/inject.h"
#include "support/scratch.h"
#include "support/universe.h"

static const char *const PATHS[] = {"a.rle",   "a.rle.gz", "a.mc", "a.mc.gz",
                                    "a.cells", "a.lif",    "a.lbs"};
static const char OLD_CONTENT[] = "what was there before";

static size_t saved_size(lb_universe *universe, const char *path) {
    size_t size;
    assert_ok(lb_universe_save(universe, path, &error));
    free(file_content(path, &size));
    return size;
}

/* The kernel's limit on file size stands in for a disk with only that much room. */
static lb_status save_with_room(lb_universe *universe, const char *path, size_t room,
                                lb_error *error) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max}), 0);
    lb_status status = lb_universe_save(universe, path, error);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    return status;
}

TEST(a_disk_that_fills_at_any_byte_leaves_the_old_file) {
    lb_universe *universe = soup_universe(1, WITH(.width = 12, .height = 9));
    for (size_t i = 0; i < LB_COUNT(PATHS); i++) {
        size_t size = saved_size(universe, PATHS[i]);
        put_text(PATHS[i], OLD_CONTENT);
        int files = count_files();
        for (size_t room = 0; room < size; room++) {
            fault_arm(FAULT_COMMIT, -1);
            assert_fails(save_with_room(universe, PATHS[i], room, &error), LB_ERROR_WRITE,
                         "too large");
            assert_nothing_leaked();
            assert_file_holds(PATHS[i], OLD_CONTENT);
        }
        assert_ok(save_with_room(universe, PATHS[i], size, &error));
        assert_int_equal(count_files(), files);
    }
    lb_universe_destroy(universe);
}

TEST(a_failed_sync_or_rename_leaves_the_old_file) {
    lb_universe *universe = soup_universe(1, NULL);
    put_text("b.lbs", OLD_CONTENT);
    int files = count_files();
    for (long index = 0; index < 2; index++) {
        fault_arm(FAULT_COMMIT, index);
        assert_fails(lb_universe_save(universe, "b.lbs", &error), LB_ERROR_WRITE, "Input/output");
        assert_true(fault_disarm());
        assert_nothing_leaked();
        assert_file_holds("b.lbs", OLD_CONTENT);
        assert_int_equal(count_files(), files);
    }
    lb_universe_destroy(universe);
}

/* Only one write fails, so an error that is not noticed at once is lost. */
static ssize_t flaky_write(void *countdown, const char *bytes, size_t size) {
    (void)bytes;
    if ((*(long *)countdown)-- != 0) return (ssize_t)size;
    errno = ENOSPC;
    return 0;
}

TEST(no_failed_write_to_a_stream_goes_unreported) {
    lb_universe *universe = soup_universe(1, WITH(.width = 700, .height = 500));
    for (size_t i = 0; i <= LB_COUNT(PATHS); i++) {
        const char *format = i < LB_COUNT(PATHS) ? PATHS[i] + 2 : "text";
        for (long index = 0, countdown = -1; countdown < 0; index++) {
            countdown = index;
            FILE *stream =
                fopencookie(&countdown, "w", (cookie_io_functions_t){.write = flaky_write});
            fault_arm(FAULT_COMMIT, -1);
            lb_status status = lb_universe_save_stream(universe, format, stream, NULL);
            assert_nothing_leaked();
            assert_int_equal(status, countdown < 0 ? LB_ERROR_WRITE : LB_OK);
            assert_true(index > 0 || status != LB_OK);
            (void)fclose(stream);
        }
    }
    lb_universe_destroy(universe);
}

int main(void) {
    (void)signal(SIGXFSZ, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disk_that_fills_at_any_byte_leaves_the_old_file),
        cmocka_unit_test(a_failed_sync_or_rename_leaves_the_old_file),
        cmocka_unit_test(no_failed_write_to_a_stream_goes_unreported),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
