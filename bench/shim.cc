#include "shim.h"

#include <benchmark/benchmark.h>

#include <vector>

struct suite_state {
    benchmark::State &state;
    bool failed;
};

static bool any_failed;

void suite_add(const char *name, suite_timing timing, suite_body *body, const void *argument,
               size_t argument_size) {
    const char *bytes = static_cast<const char *>(argument);
    auto run = [body,
                copy = std::vector<char>(bytes, bytes + argument_size)](benchmark::State &state) {
        suite_state wrapped{state, false};
        body(&wrapped, copy.data());
        if (wrapped.failed) state.counters.clear();
        any_failed |= wrapped.failed;
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what it registers
    auto *added = benchmark::RegisterBenchmark(name, run)->Unit(benchmark::kMicrosecond);
    if (timing != SUITE_LOOPED) added->Iterations(1);
    if (timing == SUITE_SELF_TIMED)
        added->UseManualTime();
    else
        added->UseRealTime();
}

bool suite_running(suite_state *state) { return state->state.KeepRunning(); }

void suite_set_seconds(suite_state *state, double seconds) {
    state->state.SetIterationTime(seconds);
}

void suite_count(suite_state *state, const char *name, double value) {
    state->state.counters[name] = value;
}

void suite_rate(suite_state *state, const char *name, double per_iteration) {
    state->state.counters[name] = {per_iteration, benchmark::Counter::kIsIterationInvariantRate};
}

void suite_fail(suite_state *state, const char *why) {
    if (!state->failed) state->state.SkipWithError(why);
    state->failed = true;
}

void suite_add_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

int suite_run(int argc, char **argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched == 0 ? 2 : any_failed;
}
