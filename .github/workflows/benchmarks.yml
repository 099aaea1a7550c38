# Keeps a history of rates on the gh-pages branch, which must exist. Shared runners are too noisy to
# gate on, so a slowdown is only commented on; a wrong answer fails the job.
name: benchmarks

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency: benchmarks

jobs:
  history:
    strategy:
      fail-fast: false
      max-parallel: 1 # both push to the same branch
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Measure
        run: scripts/run bench --size 1024,16384 -o "$RUNNER_TEMP/bench.json"
      - name: Keep the medians
        run: |
          jq '.machine.processor as $processor | [.results[] | {
                name: "\(.backend), \(.width)x\(.height), threads: \(.threads_requested)",
                unit: "G cell updates/s",
                value: (.cell_updates_per_second / 1e9),
                extra: $processor}]' "$RUNNER_TEMP/bench.json" >"$RUNNER_TEMP/history.json"
      - uses: benchmark-action/github-action-benchmark@v1
        with:
          name: ${{ matrix.runner }}
          tool: customBiggerIsBetter
          output-file-path: ${{ runner.temp }}/history.json
          github-token: ${{ secrets.GITHUB_TOKEN }}
          auto-push: true
          alert-threshold: 150%
          comment-on-alert: true
      - uses: actions/upload-artifact@v4
        with:
          name: bench-${{ matrix.runner }}
          path: ${{ runner.temp }}/bench.json
