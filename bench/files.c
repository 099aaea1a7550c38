/* A soup through a file and back, on one thread. Writing includes the sync to disk; reading comes
 * from the page cache, and ends with a universe that is ready to run. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "suite.h"

typedef struct file_case {
    const char *extension;
    int64_t side;
} file_case;

/* 5181 squared is a tenth of 16384 squared, to show whether time grows linearly. */
static const file_case CASES[] = {{"rle", 5181}, {"rle", 16384}, {"lbs", 5181}, {"lbs", 16384}};

enum { WRITING, READING };

typedef struct round_trip {
    char path[4096];
    lb_universe *soup, *copy;
} round_trip;

static lb_status read_back(round_trip *trip, lb_error *error) {
    const lb_universe_options options = {.struct_size = sizeof options, .threads = 1};
    lb_pattern *pattern;
    LB_TRY(lb_pattern_load(trip->path, NULL, &pattern, error));
    lb_status status = lb_universe_create(pattern, &options, &trip->copy, error);
    lb_pattern_destroy(pattern);
    return status;
}

static lb_status travel(suite_state *state, round_trip *trip, size_t timed, lb_error *error) {
    if (timed == WRITING) {
        while (suite_running(state)) LB_TRY(lb_universe_save(trip->soup, trip->path, error));
        LB_TRY(read_back(trip, error));
    } else {
        LB_TRY(lb_universe_save(trip->soup, trip->path, error));
        while (suite_running(state)) LB_TRY(read_back(trip, error));
    }
    struct stat file;
    if (stat(trip->path, &file) != 0) return lb_fail(error, LB_ERROR_READ, "the file is gone");
    suite_count(state, "file_bytes", (double)file.st_size);
    suite_rate(state, "file_bytes_per_second", (double)file.st_size);

    uint64_t written, read;
    LB_TRY(lb_universe_digest(trip->soup, &written, error));
    LB_TRY(lb_universe_digest(trip->copy, &read, error));
    return written == read ? LB_OK : wrong_answer(error, "the cells changed in the file");
}

static lb_status time_file(suite_state *state, benchmark_case which, lb_error *error) {
    const file_case *job = which.details;
    const char *parent = getenv("TMPDIR");
    round_trip trip = {0};
    char folder[sizeof trip.path / 2];
    (void)snprintf(folder, sizeof folder, "%s/lifebench-XXXXXX", parent ? parent : "/tmp");
    if (!mkdtemp(folder)) return lb_fail(error, LB_ERROR_WRITE, "cannot make a temporary folder");
    (void)snprintf(trip.path, sizeof trip.path, "%s/soup.%s", folder, job->extension);

    lb_status status = create_soup(job->side, NULL, NULL, &trip.soup, error);
    if (status == LB_OK) status = travel(state, &trip, which.variant, error);
    lb_universe_destroy(trip.soup);
    lb_universe_destroy(trip.copy);
    (void)unlink(trip.path);
    (void)rmdir(folder);
    return status;
}

void add_file_benchmarks(void) {
    for (const file_case *job = CASES; job < CASES + LB_COUNT(CASES); job++)
        for (size_t timed = WRITING; timed <= READING; timed++)
            add_benchmark(SUITE_ONCE, time_file, (benchmark_case){job, timed}, "file/%s/%lld/%s",
                          job->extension, (long long)job->side,
                          timed == WRITING ? "write" : "read");
}
