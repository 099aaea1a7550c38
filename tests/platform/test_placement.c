#include <sched.h>

#include "platform/hardware.h"
#include "support/test.h"

/* Two sockets of 32 cores; processors n and n + 64 are siblings. */
static const char SERVER[] = "pack:2 [numa] l3:4(size=32MiB) l2:8(size=1MiB) l1d:1(size=48KiB) "
                             "core:1 pu:2(indexes=2*64:1*2)";

static lb_hardware *open_machine(const char *synthetic, int hardware_threads) {
    lb_hardware *hardware;
    if (synthetic) setenv("HWLOC_SYNTHETIC", synthetic, 1);
    assert_ok(lb_hardware_open(&hardware, &error));
    unsetenv("HWLOC_SYNTHETIC");
    /* hwloc falls back on the real machine without a word. */
    assert_int_equal(lb_hardware_describe(hardware)->hardware_threads, hardware_threads);
    return hardware;
}

TEST(reads_cores_and_caches) {
    lb_hardware *hardware = open_machine(SERVER, 128);
    const lb_hardware_shape *shape = lb_hardware_describe(hardware);
    assert_int_equal(shape->packages, 2);
    assert_int_equal(shape->numa_nodes, 2);
    assert_int_equal(shape->cores, 64);
    assert_int_equal(shape->l1_bytes, 48 << 10);
    assert_int_equal(shape->l2_bytes, 1 << 20);
    assert_int_equal(shape->l3_bytes, 32 << 20);
    assert_int_equal(lb_hardware_team_size(hardware, 0), 64);
    assert_int_equal(lb_hardware_team_size(hardware, 200), 200);
    lb_hardware_close(hardware);
}

TEST(fills_cores_before_siblings_and_keeps_neighbours_close) {
    lb_hardware *hardware = open_machine(SERVER, 128);
    for (int team = 1; team <= 300; team++) {
        int on_processor[128] = {0}, previous_core = 0;
        for (int thread = 0; thread < team; thread++) {
            int processor = lb_hardware_processor_for(hardware, thread, team);
            assert_in_range(processor, 0, team <= 64 ? 63 : 127);
            assert_in_range(processor % 64, previous_core, previous_core + 1);
            previous_core = processor % 64;
            assert_in_range(++on_processor[processor], 1, lb_ceil_div(team, 128));
        }
        assert_int_equal(previous_core, lb_min(team, 64) - 1);
    }
    lb_hardware_close(hardware);
}

TEST(copes_with_no_caches_and_no_cores) {
    lb_hardware *hardware = open_machine("pu:3", 3);
    assert_int_equal(lb_hardware_describe(hardware)->cores, 3);
    assert_int_equal(lb_hardware_describe(hardware)->l2_bytes, 0);
    assert_int_equal(lb_hardware_processor_for(hardware, 2, 3), 2);
    lb_hardware_close(hardware);
}

TEST(stays_within_taskset) {
    cpu_set_t all, one;
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    int here = sched_getcpu();
    CPU_ZERO(&one);
    CPU_SET((size_t)here, &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    lb_hardware *hardware = open_machine(NULL, 1);
    for (int thread = 0; thread < 4; thread++)
        assert_int_equal(lb_hardware_processor_for(hardware, thread, 4), here);
    lb_hardware_close(hardware);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);
}

TEST(pins_then_restores_and_defers_to_openmp_settings) {
    lb_hardware *hardware;
    assert_ok(lb_hardware_open(&hardware, &error));
    cpu_set_t before, now;
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    lb_pin pin = lb_hardware_pin(hardware, 1, 2);
    assert_int_equal(sched_getaffinity(0, sizeof now, &now), 0);
    assert_int_equal(CPU_COUNT(&now), 1);
    assert_int_equal(sched_getcpu(), lb_hardware_processor_for(hardware, 1, 2));
    lb_hardware_unpin(hardware, pin);
    assert_int_equal(sched_getaffinity(0, sizeof now, &now), 0);
    assert_true(CPU_EQUAL(&before, &now));

    assert_false(lb_hardware_should_pin(hardware, 1));
    setenv("OMP_PROC_BIND", "false", 1);
    assert_false(lb_hardware_should_pin(hardware, 2));
    unsetenv("OMP_PROC_BIND");
    lb_hardware_close(hardware);
}

int main(void) {
    unsetenv("OMP_NUM_THREADS");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_cores_and_caches),
        cmocka_unit_test(fills_cores_before_siblings_and_keeps_neighbours_close),
        cmocka_unit_test(copes_with_no_caches_and_no_cores),
        cmocka_unit_test(stays_within_taskset),
        cmocka_unit_test(pins_then_restores_and_defers_to_openmp_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
