#include "platform/hardware.h"

#include <hwloc.h>
#include <omp.h>
#include <sched.h>
#include <stdlib.h>

#include "base/arith.h"
#include "base/error.h"
#include "base/limits.h"

struct lb_hardware {
    hwloc_topology_t topology;
    hwloc_obj_type_t core_type; /* processing units, where the system reports no cores */
    int home_core;              /* where the opening thread was running */
    lb_hardware_shape shape;
};

static bool user_binds_threads(void) { return omp_get_proc_bind() != omp_proc_bind_false; }

static void add_openmp_places(hwloc_bitmap_t allowed) {
    for (int place = 0; place < omp_get_num_places(); place++) {
        int ids[LB_MAX_THREADS], count = omp_get_place_num_procs(place);
        if (count > LB_MAX_THREADS) continue;
        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < count; i++) hwloc_bitmap_set(allowed, (unsigned)ids[i]);
    }
}

/* hwloc honours cpusets by itself, but not taskset. If OpenMP binds threads it has already narrowed
 * this one's mask, so its places say what is allowed. */
static void restrict_to_allowed(hwloc_topology_t topology) {
    hwloc_bitmap_t allowed = hwloc_bitmap_alloc();
    if (!allowed) return;
    if (user_binds_threads())
        add_openmp_places(allowed);
    else
        hwloc_get_cpubind(topology, allowed, HWLOC_CPUBIND_THREAD);
    if (!hwloc_bitmap_iszero(allowed))
        hwloc_topology_restrict(topology, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
    hwloc_bitmap_free(allowed);
}

static int current_core(const lb_hardware *hardware) {
    hwloc_obj_t unit = hwloc_get_pu_obj_by_os_index(hardware->topology, (unsigned)sched_getcpu());
    while (unit && unit->type != hardware->core_type) unit = unit->parent;
    return unit ? (int)unit->logical_index : 0;
}

static int count_of(hwloc_topology_t topology, hwloc_obj_type_t type) {
    return (int)lb_max(1, hwloc_get_nbobjs_by_type(topology, type));
}

static uint64_t cache_size(hwloc_topology_t topology, hwloc_obj_type_t type) {
    hwloc_obj_t cache = hwloc_get_obj_by_type(topology, type, 0);
    return cache ? cache->attr->cache.size : 0;
}

static void describe(lb_hardware *hardware) {
    hwloc_topology_t topology = hardware->topology;
    bool has_cores = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_CORE) > 0;
    hardware->core_type = has_cores ? HWLOC_OBJ_CORE : HWLOC_OBJ_PU;
    hardware->shape = (lb_hardware_shape){
        .packages = count_of(topology, HWLOC_OBJ_PACKAGE),
        .numa_nodes = count_of(topology, HWLOC_OBJ_NUMANODE),
        .cores = count_of(topology, hardware->core_type),
        .hardware_threads = count_of(topology, HWLOC_OBJ_PU),
        .l1_bytes = cache_size(topology, HWLOC_OBJ_L1CACHE),
        .l2_bytes = cache_size(topology, HWLOC_OBJ_L2CACHE),
        .l3_bytes = cache_size(topology, HWLOC_OBJ_L3CACHE),
    };
    hwloc_obj_t package = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PACKAGE, 0);
    const char *model =
        hwloc_obj_get_info_by_name(package ? package : hwloc_get_root_obj(topology), "CPUModel");
    (void)snprintf(hardware->shape.processor, sizeof hardware->shape.processor, "%s",
                   model ? model : "unknown");
}

lb_status lb_hardware_open(lb_hardware **opened, lb_error *error) {
    lb_hardware *hardware = calloc(1, sizeof *hardware);
    if (!hardware || hwloc_topology_init(&hardware->topology) != 0) {
        free(hardware);
        return lb_fail_memory(error);
    }
    /* That component visits every processor, allowed or not, to learn what Linux already says. */
    hwloc_topology_set_components(hardware->topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST,
                                  "x86");
    if (hwloc_topology_load(hardware->topology) != 0) {
        lb_hardware_close(hardware);
        return lb_fail(error, LB_ERROR_UNSUPPORTED, "hwloc could not describe this machine");
    }
    bool real = hwloc_topology_is_thissystem(hardware->topology);
    if (real) restrict_to_allowed(hardware->topology);
    describe(hardware);
    if (real) hardware->home_core = current_core(hardware);
    *opened = hardware;
    return LB_OK;
}

void lb_hardware_close(lb_hardware *hardware) {
    if (!hardware) return;
    hwloc_topology_destroy(hardware->topology);
    free(hardware);
}

const lb_hardware_shape *lb_hardware_describe(const lb_hardware *hardware) {
    return &hardware->shape;
}

int lb_hardware_team_size(const lb_hardware *hardware, int requested) {
    if (requested == 0)
        requested = getenv("OMP_NUM_THREADS") ? omp_get_max_threads() : hardware->shape.cores;
    return (int)lb_clamp(requested, 1, lb_min(omp_get_thread_limit(), LB_MAX_THREADS));
}

static int processing_unit(const lb_hardware *hardware, int core_index, int64_t sibling) {
    hwloc_obj_t core =
        hwloc_get_obj_by_type(hardware->topology, hardware->core_type, (unsigned)core_index);
    int unit = hwloc_bitmap_first(core->cpuset);
    for (sibling %= hwloc_bitmap_weight(core->cpuset); sibling > 0; sibling--)
        unit = hwloc_bitmap_next(core->cpuset, unit);
    return unit;
}

int lb_hardware_processor_for(const lb_hardware *hardware, int thread, int team_size) {
    int64_t cores = hardware->shape.cores, units = hardware->shape.hardware_threads;
    if (team_size <= cores) {
        /* The block of cores that the scheduler already chose, so that several small jobs on one
         * machine do not all pile onto the first. */
        int64_t first = lb_min(hardware->home_core / team_size * team_size, cores - team_size);
        return processing_unit(hardware, (int)first + thread, 0);
    }
    if (team_size >= units) {
        unsigned index = (unsigned)(thread * units / team_size);
        return (int)hwloc_get_obj_by_type(hardware->topology, HWLOC_OBJ_PU, index)->os_index;
    }
    /* Every core gets one thread; the first cores also fill their siblings, a layer at a time,
     * which suits processors where only some cores have any. */
    int64_t layers = lb_ceil_div(team_size, cores), spare = team_size - cores, seat = thread;
    for (int index = 0; index < cores; index++) {
        hwloc_obj_t core =
            hwloc_get_obj_by_type(hardware->topology, hardware->core_type, (unsigned)index);
        int64_t extra = lb_min(spare, lb_min(layers, hwloc_bitmap_weight(core->cpuset)) - 1);
        if (seat <= extra) return processing_unit(hardware, index, seat);
        seat -= 1 + extra;
        spare -= extra;
    }
    return processing_unit(hardware, (int)(seat % cores), layers);
}

bool lb_hardware_should_pin(const lb_hardware *hardware, int team_size) {
    bool user_decides = user_binds_threads() || getenv("OMP_PROC_BIND");
    return team_size > 1 && !user_decides && hwloc_topology_is_thissystem(hardware->topology);
}

lb_pin lb_hardware_pin(const lb_hardware *hardware, int thread, int team_size) {
    if (!lb_hardware_should_pin(hardware, team_size)) return (lb_pin){NULL};
    hwloc_topology_t topology = hardware->topology;
    unsigned processor = (unsigned)lb_hardware_processor_for(hardware, thread, team_size);
    hwloc_obj_t unit = hwloc_get_pu_obj_by_os_index(topology, processor);
    hwloc_bitmap_t previous = hwloc_bitmap_alloc();
    if (unit && previous && hwloc_get_cpubind(topology, previous, HWLOC_CPUBIND_THREAD) == 0 &&
        hwloc_set_cpubind(topology, unit->cpuset, HWLOC_CPUBIND_THREAD) == 0)
        return (lb_pin){previous};
    hwloc_bitmap_free(previous);
    return (lb_pin){NULL};
}

void lb_hardware_unpin(const lb_hardware *hardware, lb_pin pin) {
    if (!pin.previous) return;
    hwloc_set_cpubind(hardware->topology, pin.previous, HWLOC_CPUBIND_THREAD);
    hwloc_bitmap_free(pin.previous);
}
