#include "platform/memory.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t remainder_of(uint64_t limit, uint64_t used) {
    return limit > used ? limit - used : 0;
}

/* Copies what follows `key` on the first line of `path` that holds it. */
static bool find_line(const char *path, const char *key, char *rest, size_t size) {
    FILE *file = fopen(path, "re");
    if (!file) return false;
    char line[PATH_MAX];
    const char *found = NULL;
    while (!found && fgets(line, sizeof line, file)) found = strstr(line, key);
    (void)fclose(file);
    if (!found) return false;
    line[strcspn(line, "\n")] = '\0';
    (void)snprintf(rest, size, "%s", found + strlen(key));
    return true;
}

static uint64_t find_number(const char *path, const char *key, uint64_t otherwise) {
    char rest[64], *end;
    if (!find_line(path, key, rest, sizeof rest)) return otherwise;
    uint64_t value = strtoull(rest, &end, 10);
    return end == rest ? otherwise : value;
}

typedef struct cgroup_version {
    const char *membership, *mount, *limit, *usage, *reclaimable;
} cgroup_version;

static uint64_t cgroup_number(const cgroup_version *version, const char *group, const char *file,
                              const char *key, uint64_t otherwise) {
    char path[2 * PATH_MAX];
    (void)snprintf(path, sizeof path, "%s%s/%s", version->mount, group, file);
    return find_number(path, key, otherwise);
}

/* A limit may be on any ancestor: batch schedulers put it on the job, above its steps. */
static uint64_t cgroup_allowance(const cgroup_version *version) {
    char group[PATH_MAX];
    uint64_t allowance = UINT64_MAX;
    if (!find_line("/proc/self/cgroup", version->membership, group, sizeof group)) return allowance;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        uint64_t limit = cgroup_number(version, group, version->limit, "", UINT64_MAX);
        if (limit > UINT64_MAX / 4) continue;
        uint64_t used =
            remainder_of(cgroup_number(version, group, version->usage, "", 0),
                         cgroup_number(version, group, "memory.stat", version->reclaimable, 0));
        allowance = least(allowance, remainder_of(limit, used));
    }
    return allowance;
}

uint64_t lb_memory_available(void) {
    static const cgroup_version versions[] = {
        {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "},
        {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
         "total_inactive_file "},
    };
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t installed_kib = (uint64_t)sysconf(_SC_PHYS_PAGES) * page / 1024;
    uint64_t available = 1024 * find_number("/proc/meminfo", "MemAvailable:", installed_kib);
    available =
        least(available, least(cgroup_allowance(&versions[0]), cgroup_allowance(&versions[1])));

    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY) {
        uint64_t mapped = page * find_number("/proc/self/statm", "", 0);
        available = least(available, remainder_of(address_space.rlim_cur, mapped));
    }
    return available;
}

uint64_t lb_memory_budget(uint64_t requested) {
    uint64_t available = lb_memory_available() | 1;
    return requested ? least(requested, available) : available - available / 8;
}
