/* The processors that this process may use, as hwloc sees them, and which thread runs on which. */
#ifndef LB_PLATFORM_HARDWARE_H
#define LB_PLATFORM_HARDWARE_H

#include <lifebench/lifebench.h>
#include <stdbool.h>

typedef struct lb_hardware lb_hardware;

typedef struct lb_hardware_shape {
    int packages, numa_nodes, cores, hardware_threads;
    uint64_t l1_bytes, l2_bytes, l3_bytes; /* one data cache of each level; 0 if unknown */
    char processor[128];
} lb_hardware_shape;

/* Takes milliseconds, so a small job should do without. */
lb_status lb_hardware_open(lb_hardware **opened, lb_error *error);
void lb_hardware_close(lb_hardware *hardware);

const lb_hardware_shape *lb_hardware_describe(const lb_hardware *hardware);

/* The threads to use when `requested` were asked for. 0 means OMP_NUM_THREADS if it is set, else a
 * thread a core. The result respects OMP_THREAD_LIMIT, but OpenMP may still grant a smaller team.
 * `hardware` may be NULL if `requested` is not 0. */
int lb_hardware_team_size(const lb_hardware *hardware, int requested);

/* The operating system's number for the processor of `thread` in a team. Cores fill before SMT
 * siblings do, and consecutive threads get neighbouring processors. */
int lb_hardware_processor_for(const lb_hardware *hardware, int thread, int team_size);

/* False for a lone thread, and when the user has set OpenMP's own binding. */
bool lb_hardware_should_pin(const lb_hardware *hardware, int team_size);

/* A thread's affinity from before it was pinned. */
typedef struct lb_pin {
    void *previous;
} lb_pin;

/* Each thread of a parallel region calls the first on entry and the second before it leaves, since
 * the threads belong to the caller. Pinning that fails is skipped. */
lb_pin lb_hardware_pin(const lb_hardware *hardware, int thread, int team_size);
void lb_hardware_unpin(const lb_hardware *hardware, lb_pin pin);

#endif
