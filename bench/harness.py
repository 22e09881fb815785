"""What the benchmarks share."""

import contextlib
import functools
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

COFFER = Path(__file__).resolve().parent.parent / "coffer"
SOURCE = "/usr/src/linux-source-6.1.tar.xz"
TREE = ["fs", "include", "kernel", "net", "Documentation", "scripts"]
PASSWORD = "benchmark"
TIMEOUT = 900


def run(*command, **options):
    return subprocess.run(
        command, check=True, timeout=TIMEOUT, stdout=subprocess.PIPE, text=True, **options
    ).stdout


def shell(script, folder):
    return run("bash", "-eo", "pipefail", "-c", script, cwd=folder)


def seconds(script, folder):
    """Times a script. Python's own timeout would look for its end only every 50 ms."""
    command = ["timeout", str(TIMEOUT), "bash", "-eo", "pipefail", "-c", script]
    start = time.monotonic()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=folder)
    return time.monotonic() - start


@contextlib.contextmanager
def scratch(parent):
    with tempfile.TemporaryDirectory(dir=parent) as name:
        yield Path(name)


@contextlib.contextmanager
def workplace(storage):
    """Gives a folder that holds Coffer's home and a file named password."""
    with scratch(storage) as work:
        os.environ.update(WORK=str(work), COFFER_HOME=str(work / "home"))
        (work / "password").write_text(PASSWORD + "\n")
        yield work


def extract_tree(tree):
    tree.mkdir()
    members = [f"linux-source-6.1/{folder}" for folder in TREE]
    run("tar", "-xf", SOURCE, "--strip-components=1", "-C", tree, *members)


def install(*packages):
    listed = run("dpkg-query", "-W", "-f", "${db:Status-Status} ${Package}\n").splitlines()
    missing = [package for package in packages if f"installed {package}" not in listed]
    if missing:
        run("apt-get", "-qq", "update")
        run("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "install", "-y", *missing)


def newest_jdk():
    """Cryptomator's drive needs Java 22."""
    if "PEER_JAVA_HOME" in os.environ:
        return Path(os.environ["PEER_JAVA_HOME"])
    for release in sorted(Path("/usr/lib/jvm").glob("*/release"), reverse=True):
        if int(re.search(r'^JAVA_VERSION="(\d+)', release.read_text(), re.M)[1]) >= 22:
            return release.parent
    raise SystemExit("Cryptomator needs a JDK 22 or later; name one in PEER_JAVA_HOME")


@functools.cache
def peer_java():
    """Builds bench/jvm, and returns the start of a command that runs one of its classes."""
    run(COFFER, "--version")  # It may have to build.
    project, jdk = COFFER.parent / "bench/jvm", newest_jdk()
    run("env", f"JAVA_HOME={jdk}", "mvn", "-q", "-B", "-f", project, "compile", stderr=subprocess.STDOUT)
    libraries = Path(re.search(r"=> (.*libfuse3\.so)", run("/sbin/ldconfig", "-p"))[1]).parent
    classes = f"{project}/target/classes:{project}/target/lib/*:{COFFER.parent}/target/app/coffer.jar"
    options = ["--enable-native-access=ALL-UNNAMED", f"-Djava.library.path={libraries}"]
    return [jdk / "bin/java", *options, "-cp", classes]


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(pid, figure):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").open())
    return int(status[figure].split()[0]) * 1024 / 1e6


def peak_megabytes(pid):
    return megabytes(pid, "VmHWM")


def print_medians(rounds):
    """Takes, for each row's name, one dictionary of figures for each round."""
    columns = list(next(iter(rounds.values()))[0])
    print("| |", " | ".join(columns), "|\n|---" + "|--:" * len(columns) + "|")
    for name, results in rounds.items():
        medians = (statistics.median(result[column] for result in results) for column in columns)
        print(f"| {name} |", " | ".join(f"{median:.2f}" for median in medians), "|")
