#include "mpi/team.h"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include "base/arith.h"
#include "base/clock.h"
#include "base/error.h"

/* Between the batches of a run the next request comes at once, and sleeping would delay it. */
static const double SPIN_SECONDS = 0.002;
enum { NAP_MICROSECONDS = 100 };

team TEAM;

static int count_sharers(MPI_Comm node) {
    cpu_set_t own;
    if (sched_getaffinity(0, sizeof own, &own) != 0) CPU_ZERO(&own);
    int sharers = 0;
    for (int rank = 0; rank < TEAM.on_node; rank++) {
        cpu_set_t other = own;
        MPI_Bcast(&other, sizeof other, MPI_BYTE, rank, node);
        CPU_AND(&other, &other, &own);
        sharers += CPU_COUNT(&other) > 0;
    }
    return (int)lb_max(sharers, 1);
}

bool team_join(int *argc, char ***argv) {
    int provided;
    MPI_Init_thread(argc, argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &TEAM.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &TEAM.size);
    MPI_Comm node;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &TEAM.on_node);
    TEAM.on_processors = count_sharers(node);
    MPI_Comm_free(&node);
    return provided >= MPI_THREAD_SERIALIZED;
}

void team_broadcast(void *bytes, size_t size) {
    MPI_Request request;
    MPI_Ibcast(bytes, (int)size, MPI_BYTE, LEADER, MPI_COMM_WORLD, &request);
    double started = lb_seconds();
    for (int done = TEAM.rank == LEADER; !done;) {
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (!done && lb_seconds() - started > SPIN_SECONDS) usleep(NAP_MICROSECONDS);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

lb_status team_agree(lb_status status, lb_error *error) {
    int failed = status == LB_OK ? TEAM.size : TEAM.rank;
    MPI_Allreduce(MPI_IN_PLACE, &failed, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (failed == TEAM.size) return status;
    MPI_Bcast(error, sizeof *error, MPI_BYTE, failed, MPI_COMM_WORLD);
    if (TEAM.size > 1)
        lb_error_set(error, error->status, 0, 0, "rank %d: %s", failed, error->message);
    return error->status;
}

int team_holders(lb_rect grid) { return (int)lb_min(TEAM.size, grid.height); }

lb_rect team_band(lb_rect grid, int rank) {
    int holders = team_holders(grid);
    if (rank >= holders) return (lb_rect){0};
    int64_t top = grid.height * rank / holders, bottom = grid.height * (rank + 1) / holders;
    return (lb_rect){grid.x, grid.y + top, grid.width, bottom - top};
}
