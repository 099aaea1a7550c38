"""Writes README.md and the charts of a results folder, from the JSON files in it.

usage: summarise.py FOLDER
"""

import json
import re
import statistics
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from charts import OTHERS, OURS, OURS_PALE, bar_chart, size_chart

Record = dict[str, Any]
RATE = "cell_updates_per_second"

ALL_CORES = "without/nothing-on-all-cores"

# By its benchmark: the optimisation, how it is switched off, and the benchmark that has it on, or
# None for the reference.
SWITCHED_OFF = {
    "temporal-blocking": ("temporal blocking", "`--depth 1`", None),
    "simd": ("SIMD", "`--backend portable`", None),
    "life-circuit": ("Life's own circuit", "B3/S238, with no code generation", None),
    "code-generation": ("code generation", "`--disable`, for B35678/S5678", "rule/diamoeba"),
    "huge-pages": ("huge pages", "`--disable`", None),
    "tiles": ("tiles", "one tile, for all cores", ALL_CORES),
    "pinning-on-all-cores": ("pinning", "`--disable`, on all cores", ALL_CORES),
}


def scaled(value: float, units: list[str]) -> str:
    """Three significant digits, in the first unit that keeps the number under 1000."""
    while value >= 999.5 and len(units) > 1:
        value, units = value / 1000, units[1:]
    decimals = 0 if value >= 99.95 or value == 0 else 1 if value >= 9.995 else 2
    return f"{value:.{decimals}f}{units[0]}"


def count(value: float) -> str:
    return scaled(value, ["", " k", " M", " G", " T"])


def duration(seconds: float) -> str:
    return scaled(seconds * 1e6, [" us", " ms", " s"])


def times(ratio: float) -> str:
    return scaled(ratio, ["x"])


def threads(number: int) -> str:
    return f"{number} thread{'s' * (number != 1)}"


def table(columns: list[str], rows: Iterable[Iterable[object]]) -> str:
    """The first column is set left, and the others right."""
    lines = [columns, ["---"] + ["---:"] * (len(columns) - 1), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


class Suite:
    """The results of lifebench-suite, by their names without Google Benchmark's suffixes."""

    def __init__(self, saved: Record) -> None:
        suffixes = re.compile(r"(/iterations:\d+)?/(real|manual)_time$")
        self.context: Record = saved["context"]
        self.results: dict[str, Record] = {
            suffixes.sub("", result["name"]): result for result in saved["benchmarks"]
        }

    def group(self, name: str) -> dict[str, Record]:
        prefix = name + "/"
        return {k.removeprefix(prefix): v for k, v in self.results.items() if k.startswith(prefix)}

    def rates(self, name: str) -> dict[str, float]:
        return {case: result[RATE] for case, result in self.group(name).items()}

    def reference_rates(self) -> list[float]:
        """The headline workload on one thread, which several groups include."""
        names = ["size/16384", "threads/1", "border/torus", "without/nothing"]
        return [float(self.results[name][RATE]) for name in names]

    def reference_rate(self) -> float:
        return statistics.median(self.reference_rates())


def seconds_of(result: Record) -> float:
    return float(result["real_time"]) * 1e-6


def relative_table(heading: str, rates: dict[str, float], reference: float) -> str:
    rows = ([name, count(rate), times(rate / reference)] for name, rate in rates.items())
    return table([heading, "Updates/s", "Of the reference"], rows)


def introduction(headline: Record, suite: Suite) -> Iterator[str]:
    machine, build, load = headline["machine"], headline["build"], suite.context["load_avg"][0]
    yield "# Results"
    yield (
        "`scripts/results` generates this page and its charts from the JSON files beside it.\n"
        "[docs/performance.md](../docs/performance.md) explains the method. Rates are cell updates"
        " a second,\nand G is 10^9. Compare figures only within one table."
    )
    caches = ", ".join(f"L{n} {machine[f'l{n}_bytes'] >> 10} KiB" for n in (1, 2, 3))
    yield (
        f"- Processor: {machine['processor']} ({machine['instruction_set']}),"
        f" {machine['cores']} cores, {machine['hardware_threads']} hardware threads; {caches}\n"
        f"- Build: commit {build['commit']}, {build['compiler']}, `{build['compiler_flags']}`\n"
        f"- Measured: {headline['date']}, with a load average of"
        f" {load:.1f} as the suite began"
    )
    if load > machine["hardware_threads"] + 1:
        yield "**The machine was busy with other work, so neither rates nor ratios are reliable.**"


def headline_section(headline: Record) -> Iterator[str]:
    def row(result: Record) -> list[object]:
        limit, alone = result["limit"], result["threads"] == 1
        return [
            result["backend"],
            result["threads"],
            count(result[RATE]),
            f"{result['spread']:.1%}",
            times(result["speedup"]),
            f"{limit['share']:.0%} of {limit['kind']}" if limit else "",
            "" if alone else f"{result['parallel_efficiency']:.0%}",
        ]

    results, cores = headline["results"], headline["machine"]["cores"]
    counts = ",".join(map(str, sorted({result["threads_requested"] for result in results})))
    yield "## Back ends"
    yield (
        f"`lifebench --size {results[-1]['width']} --threads {counts}`: a B3/S23 soup on a torus,"
        f" every sample verified.\nThe threads share {cores} cores, so efficiency is per core."
    )
    yield "![The rate of each back end](headline.svg)"
    columns = ["Back end", "Threads", "Updates/s", "Spread", "Speed-up", "Limit", "Efficiency"]
    yield table(columns, map(row, results))


def peers_section(peers: Record, folder: Path) -> Iterator[str]:
    results = peers["results"]
    ours = {row["threads"]: row[RATE] for row in results if row["name"] == "lifebench"}
    yield "## Other engines on a finite grid"
    yield f"Timed in one sitting on {peers['date']} ({peers['processor']}). {peers['method']}"
    bars = [
        (
            f"{row['name']}, {threads(row['threads'])}",
            row[RATE],
            OURS if row["name"] == "lifebench" else OTHERS,
        )
        for row in sorted(results, key=lambda row: -float(row[RATE]))
    ]
    bar_chart(folder / "peers.svg", "Cell updates a second, 16384x16384", bars, count)
    yield "![lifebench beside other engines](peers.svg)"
    yield table(
        ["Engine", "Commit", "Threads", "Updates/s", "lifebench's lead"],
        (
            [
                row["name"],
                row["commit"][:12],
                row["threads"],
                count(row[RATE]),
                "" if row["name"] == "lifebench" else times(ours[row["threads"]] / row[RATE]),
            ]
            for row in results
        ),
    )
    notes = {row["name"]: row["note"] for row in results if row.get("note")}
    notes |= {row["name"]: "Not run: " + row["reason"] for row in peers["not_run"]}
    yield "\n".join(f"- **{name}.** {note}" for name, note in notes.items())


def scaling_section(suite: Suite, folder: Path) -> Iterator[str]:
    reference, shared = suite.reference_rate(), suite.group("size-on-all-cores")
    lines = {
        label: {int(side): rate for side, rate in suite.rates(group).items()}
        for label, group in (("one thread", "size"), ("all cores", "size-on-all-cores"))
    }
    size_chart(folder / "sizes.svg", "Cell updates a second, by size", lines, count)
    yield "## Sizes and threads"
    yield (
        "From here on the figures are `build/lifebench-suite`'s, on the fastest back end. The"
        f" reference is\n**{count(reference)}**: B3/S23 on a 16384x16384 torus, on one thread."
    )
    repeats = suite.reference_rates()
    yield (
        f"That is the median of {len(repeats)} runs spread over the suite, which ranged from"
        f" {count(min(repeats))} to {count(max(repeats))}.\nA ratio within that range may be"
        " no more than the machine's own drift."
    )
    yield "![The rate by size](sizes.svg)"
    yield table(
        ["Side", "One thread", "Of the reference", "All cores", "Threads used"],
        (
            [side, count(rate), times(rate / reference), count(shared[side][RATE]), used]
            for side, rate in suite.rates("size").items()
            for used in [int(shared[side]["threads_used"])]
        ),
    )
    yield relative_table("Threads", suite.rates("threads"), reference)
    for side, result in suite.group("memory").items():
        yield f"A {side}x{side} grid peaks at {result['bits_per_cell']:.2f} bits a cell."
    yield "## Borders and rules"
    yield relative_table("Border", suite.rates("border"), reference)
    yield relative_table("Rule", suite.rates("rule"), reference)


def ranks_section(ranks: Record) -> Iterator[str]:
    shared, spread = (ranks[way]["results"][-1] for way in ("two_threads", "two_ranks"))
    waiting = spread["halo_wait_seconds"] / statistics.mean(spread["sample_seconds"])
    side, peaks = ranks["memory"]["side"], ranks["memory"]["peak_bytes"]
    yield "## MPI on one machine"
    yield (
        f"At {shared['width']}x{shared['height']}, two ranks of one thread reach"
        f" {count(spread[RATE])}, which is {times(spread[RATE] / shared[RATE])} the"
        f" {count(shared[RATE])} of two threads.\nThey wait {waiting:.1%} of the time for halos."
    )
    yield (
        f"At {side}x{side}, {len(peaks)} ranks peak at"
        f" {', '.join(f'{peak / 2**20:.0f}' for peak in peaks)} MiB, MPI's own memory included."
        f"\nEach rank's share of the cells is {side**2 / 2**23 / len(peaks):.0f} MiB."
    )


def optimisations_section(suite: Suite, folder: Path) -> Iterator[str]:
    without, reference = suite.rates("without"), suite.reference_rate()
    rows, bars = [], []
    for case, (name, how, base) in SWITCHED_OFF.items():
        on, off = suite.results[base][RATE] if base else reference, without[case]
        rows.append([name, how, count(on), count(off), times(on / off)])
        bars.append((name, on / off, OURS))
    bar_chart(folder / "optimisations.svg", "The rate with it, over the rate without", bars, times)
    yield "## What each optimisation buys"
    yield "![The gain from each optimisation](optimisations.svg)"
    yield table(["Optimisation", "Switched off by", "With", "Without", "Gain"], rows)
    yield table(
        ["Textbook method, a byte a cell", "Updates/s", "The reference's lead"],
        (
            [name.replace("-", " "), count(rate), times(reference / rate)]
            for name, rate in suite.rates("textbook").items()
        ),
    )
    kernels = suite.rates("kernel")
    builds, circuits = (list(dict.fromkeys(k.split("/")[i] for k in kernels)) for i in (0, 1))
    yield "The inner loop alone, on rows in L1, with B3/S23 on each kind of circuit:"
    yield table(
        ["Build", *circuits],
        ([build, *(count(kernels[f"{build}/{kind}"]) for kind in circuits)] for build in builds),
    )


def plane_section(suite: Suite) -> Iterator[str]:
    results, engines = suite.group("plane"), ["hashlife", "sparse", "auto"]
    yield "## The unbounded plane"
    yield "Time to solution from a cold cache, on one thread. The soup is 256x256."
    rows = []
    for job in dict.fromkeys(name.rpartition("/")[0] for name in results):
        found = (results.get(f"{job}/{engine}") for engine in engines)
        rows.append([*job.split("/"), *(duration(seconds_of(r)) if r else "" for r in found)])
    yield table(["Pattern", "Generations", *engines], rows)


def golly_section(golly: Record, folder: Path) -> Iterator[str]:
    def lead(row: Record) -> float:
        return float(row["seconds"]["golly"] / row["seconds"]["same_kind"])

    def name(row: Record) -> str:
        return Path(row["pattern"]).name.split(".")[0]

    results = golly["results"]
    bars = [
        (f"{name(row)} ({row['algorithm']})", lead(row), OURS_PALE if chaotic else OURS)
        for row in results
        for chaotic in [row["engine"] == "sparse"]
    ]
    bar_chart(folder / "golly.svg", "Golly's time over lifebench's, on one thread", bars, times)
    yield "### Against Golly"
    yield (
        f"bgolly {golly['golly_version']} on files of its own collection, against commit"
        f" {golly['commit']} on {golly['date']}.\nEach time is the median of {golly['runs']} whole"
        " processes on one thread, and the populations agree."
    )
    yield "![The lead over Golly](golly.svg)"
    for algorithm, engine in dict.fromkeys((row["algorithm"], row["engine"]) for row in results):
        rows = [row for row in results if row["algorithm"] == algorithm]
        lines = [
            [
                name(row),
                row["generations"],
                *map(duration, row["seconds"].values()),
                times(lead(row)),
            ]
            for row in rows
        ]
        mean = times(statistics.geometric_mean(map(lead, rows)))
        lines.append(["geometric mean", "", "", "", "", f"**{mean}**"])
        columns = [f"Golly's {algorithm}", f"`{engine}`", "`auto`", f"Lead of `{engine}`"]
        yield table(["Pattern", "Generations", *columns], lines)


def files_section(suite: Suite) -> Iterator[str]:
    results = suite.group("file")

    def row(job: str) -> list[str]:
        extension, side = job.split("/")
        ways = [results[f"{job}/{way}"] for way in ("write", "read")]
        speeds = (
            f"{duration(seconds_of(w))}, {count(w['file_bytes_per_second'])}B/s" for w in ways
        )
        return [f"`.{extension}`", side, f"{count(ways[0]['file_bytes'])}B", *speeds]

    yield "## Files"
    yield "A soup, on one thread. Writing includes the sync; reading comes from the page cache."
    jobs = dict.fromkeys(name.rpartition("/")[0] for name in results)
    yield table(["Format", "Side", "File", "Write", "Read"], map(row, jobs))


def census_section(suite: Suite) -> Iterator[str]:
    alone, shared = (suite.group("census")[name] for name in ("one-thread", "all-cores"))
    names = [key.removeprefix("share:") for key in shared if key.startswith("share:")]
    shares = [(shared[f"catagolue:{name}"], shared[f"share:{name}"], name) for name in names]
    yield "## Census"
    yield (
        f"16x16 soups of B3/S23: {count(alone['soups_per_second'])} a second on one thread, and"
        f" {count(shared['soups_per_second'])} on all cores.\n{shared['soups']:,.0f} soups left"
        f" {shared['objects_per_soup']:.2f} objects each. Catagolue's shares are those of its"
        " b3s23/C1 census,\nby Adam P. Goucher and its contributors."
    )
    yield table(
        ["Object", "Our share", "Catagolue's", "Difference"],
        (
            [name, f"{ours:.4%}", f"{theirs:.4%}", f"{ours / theirs - 1:+.2%}"]
            for theirs, ours, name in sorted(shares, reverse=True)
        ),
    )


def sections(folder: Path) -> Iterator[str]:
    saved = {path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")}
    suite = Suite(saved["suite"])
    yield from introduction(saved["headline"], suite)
    yield from headline_section(saved["headline"])
    if "peers" in saved:
        yield from peers_section(saved["peers"], folder)
    yield from scaling_section(suite, folder)
    yield from optimisations_section(suite, folder)
    if "ranks" in saved:
        yield from ranks_section(saved["ranks"])
    yield from plane_section(suite)
    if "golly" in saved:
        yield from golly_section(saved["golly"], folder)
    yield from files_section(suite)
    yield from census_section(suite)


def main(folder: Path) -> None:
    (folder / "README.md").write_text("\n\n".join(sections(folder)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
