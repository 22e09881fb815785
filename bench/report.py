"""Turns the rounds of bench/drive and bench/layers into tables and a chart."""

from statistics import geometric_mean, median

from workloads import EVERYDAY

BASE = "gocryptfs"
FASTEST_PEERS = ["gocryptfs", "securefs"]
ADAPTER = "Coffer, jnr-fuse"


def medians(rounds, kind):
    return {
        drive: {name: median(each[kind][name] for each in results) for name in results[0][kind]}
        for drive, results in rounds.items()
        if results[0][kind]
    }


def speeds(seconds, base=BASE):
    ratios = {}
    for drive, times in seconds.items():
        ratios[drive] = {name: seconds[base][name] / time for name, time in times.items()}
        if set(EVERYDAY) <= set(times):
            ratios[drive]["mean"] = geometric_mean(ratios[drive][name] for name in EVERYDAY)
    return ratios


def print_table(title, columns):
    print(f"| {title} |", " | ".join(columns), "|\n|---" + "|--:" * len(columns) + "|")
    for row in next(iter(columns.values())):
        figures = (column[row] for column in columns.values())
        print(f"| {row} |", " | ".join(f"{n:.{0 if n >= 100 else 2}f}" for n in figures), "|")
    print()


def print_tables(rounds, base=BASE):
    seconds = medians(rounds, "seconds")
    print_table("Seconds", seconds)
    if base in seconds:
        print_table(f"Times {base}'s speed", speeds(seconds, base))
    if {"Coffer", *FASTEST_PEERS} <= set(seconds):
        faster = {name: min(seconds[peer][name] for peer in FASTEST_PEERS) for name in seconds[base]}
        ours = {"Coffer": seconds["Coffer"], "peer": faster}
        print_table("Times the faster peer's speed", {"Coffer": speeds(ours, "peer")["Coffer"]})
    if {ADAPTER, "Cryptomator"} <= set(seconds):
        print_table("Times Cryptomator's speed", {ADAPTER: speeds(seconds, "Cryptomator")[ADAPTER]})
    print_table("Host's CPU seconds", medians(rounds, "cpu"))
    print_table("Host", medians(rounds, "host"))


def draw_chart(storages, file):
    from matplotlib import pyplot  # Slow to load, and only a chart needs it.

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "coffer", "font.size": 9})
    figure, panels = pyplot.subplots(len(storages), figsize=(10, 3.2 * len(storages)), squeeze=False)
    colours = {}  # A drive keeps its colour where a panel lacks other drives.
    for (panel,), (storage, rounds) in zip(panels, storages.items()):
        ratios = speeds(medians(rounds, "seconds"))
        names = list(ratios.pop(BASE))
        ratios.pop("Bare folder", None)
        width = 0.8 / len(ratios)
        for number, (drive, ratio) in enumerate(ratios.items()):
            places = [n - 0.4 + width * (number + 0.5) for n in range(len(names))]
            heights = [ratio[name] - 1 for name in names]
            style = {"color": colours.setdefault(drive, f"C{len(colours)}"), "label": drive}
            panel.bar(places, heights, width, 1, alpha=1 if drive == "Coffer" else 0.45, **style)
        panel.set_yscale("log", base=2)
        panel.yaxis.set_major_formatter("{x:g}x")
        panel.axhline(1, color="black", linewidth=0.8)
        panel.set_xticks(range(len(names)), names)
        panel.set_title(f"Speed against {BASE}, on {storage}; higher is faster")
    panels[0][0].legend(ncols=len(ratios), loc="upper left")
    figure.tight_layout()
    figure.savefig(file, metadata={"Date": None, "Creator": None})
