/* Stepping a share: deep halos go out once a sweep, and travel while the interior is swept. */
#include <mpi.h>

#include "base/arith.h"
#include "base/clock.h"
#include "cli/interrupt.h"
#include "engine/dense/band.h"
#include "mpi/share.h"

/* With two ranks on a torus, both neighbours are the same one. */
enum { GOING_UP = 1, GOING_DOWN = 2, MESSAGES = 4 };

typedef struct exchange {
    const share *own;
    MPI_Request *messages;
    double waited;
} exchange;

static void begin(void *context, const lb_halo_rows *rows) {
    const exchange *self = context;
    int above = self->own->above, below = self->own->below;
    int upper = rows->above ? (int)rows->words : 0, lower = rows->below ? (int)rows->words : 0;
    MPI_Irecv(rows->above, upper, MPI_UINT64_T, above, GOING_DOWN, MPI_COMM_WORLD,
              &self->messages[0]);
    MPI_Irecv(rows->below, lower, MPI_UINT64_T, below, GOING_UP, MPI_COMM_WORLD,
              &self->messages[1]);
    MPI_Isend(rows->top, upper, MPI_UINT64_T, above, GOING_UP, MPI_COMM_WORLD, &self->messages[2]);
    MPI_Isend(rows->bottom, lower, MPI_UINT64_T, below, GOING_DOWN, MPI_COMM_WORLD,
              &self->messages[3]);
}

/* MPI moves a large message only while it is being called. */
static int keep_moving(void *context, double fraction) {
    (void)fraction;
    int done;
    MPI_Testall(MESSAGES, ((exchange *)context)->messages, &done, MPI_STATUSES_IGNORE);
    return 0;
}

static void finish(void *context) {
    exchange *self = context;
    double started = lb_seconds();
    MPI_Waitall(MESSAGES, self->messages, MPI_STATUSES_IGNORE);
    self->waited += lb_seconds() - started;
}

void share_advance(share *own, int64_t generations) {
    MPI_Request messages[MESSAGES];
    exchange state = {.own = own, .messages = messages};
    const lb_exchange calls = {begin, finish, &state};
    for (int64_t left = generations, sweep; own->engine && left > 0; left -= sweep) {
        sweep = lb_ceil_div(left, lb_ceil_div(left, own->depth));
        lb_dense_sweep_band(own->engine, (int)sweep, &calls, (lb_progress){keep_moving, &state});
    }
    double news[] = {state.waited, interrupted()};
    MPI_Allreduce(MPI_IN_PLACE, news, LB_COUNT(news), MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    own->halo_wait_seconds += news[0];
    own->interrupted = news[1] > 0;
}
