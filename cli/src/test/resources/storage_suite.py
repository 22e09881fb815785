"""Does everyday work on a drive, and checks that all of it is stored.

Usage: storage_suite.py [--small] [--coffer LAUNCHER] [--remount COMMAND] FOLDER
           Creates a vault in FOLDER, which lies on the storage to test. Then unlocks, writes,
           locks, unlocks again, compares, locks and runs `coffer check`.
       storage_suite.py [--small] --only write DRIVE
       storage_suite.py [--small] --only compare DRIVE
           One step alone, on any mounted folder. The caller locks and unlocks in between.

Each workload is a function that writes into a folder of its own, and a function that compares the
folder with what it must hold. Content is derived from names, so nothing is recorded in between.
A workload pauses only to be slow on purpose, as a download or a log is.
"""

import argparse
import concurrent.futures
import contextlib
import errno
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

COMMAND_TIMEOUT_SECONDS = 600
# A name with this ending is too long for the vault's format, which stores it in a folder.
LONG = "-long" * 40
CHUNK = 32 * 1024
# Longer than the second for which a drive trusts what it knows of a stored file.
PAUSE_SECONDS = 1.2
# Enough pauses to outlast the five seconds after which rclone uploads a closed file.
PAUSES = 6
SOME_TIME = 1_600_000_000
# The values of `scale`, by which sizes and counts are multiplied.
SMALL, FULL = 1, 12


def content(seed, size=CHUNK + 5000):
    return random.Random(seed).randbytes(size)


def describe(value):
    if isinstance(value, bytes) and len(value) > 40:
        return f"{len(value)} bytes that begin with {value[:8].hex()}"
    return repr(value)


def expect(actual, expected, what):
    if actual != expected:
        raise AssertionError(f"{what}: expected {describe(expected)}, found {describe(actual)}")


def read_tree(folder):
    """Maps each path to a file's bytes, a symbolic link's target, or None for a folder."""
    tree = {}
    for entry in folder.iterdir():
        if entry.is_symlink():
            tree[entry.name] = os.readlink(entry)
        elif entry.is_dir():
            tree[entry.name] = None
            tree.update({f"{entry.name}/{path}": held for path, held in read_tree(entry).items()})
        else:
            tree[entry.name] = entry.read_bytes()
    return tree


def expect_tree(folder, expected):
    actual = read_tree(folder)
    expect(sorted(actual.keys() - expected.keys()), [], "unexpected names")
    expect(sorted(expected.keys() - actual.keys()), [], "missing names")
    for path, held in expected.items():
        expect(actual[path], held, path)


def read_uncached(file):
    """Reads all of an open file from the drive, and not from the kernel's page cache."""
    os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    file.seek(0)
    return file.read()


def run(*command, **options):
    result = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=COMMAND_TIMEOUT_SECONDS,
        **options,
    )
    if result.returncode != 0:
        words = " ".join(map(str, command))
        output = result.stdout + result.stderr
        raise AssertionError(f"{words} exited with {result.returncode}:\n{output}")
    return result.stdout


# A slow copy of a large file


def large_content(scale):
    return content("large", scale * 1_000_003)


def write_slow_copy(folder, scale):
    data = large_content(scale)
    piece = len(data) // PAUSES + 1
    with open(folder / "large", "wb", buffering=0) as file:
        for start in range(0, len(data), piece):
            file.write(data[start : start + piece])
            time.sleep(PAUSE_SECONDS)
            expect(os.stat(folder / "large").st_size, file.tell(), "size during the copy")


def compare_slow_copy(folder, scale):
    expect_tree(folder, {"large": large_content(scale)})


# Logs: one stays open while it is read, and one is opened anew for each line


def lines(count):
    return b"".join(b"line %d\n" % number for number in range(count))


def write_logs(folder, scale):
    with open(folder / "open.log", "ab", buffering=0) as log:
        for number in range(PAUSES):
            log.write(b"line %d\n" % number)
            with open(folder / "reopened.log", "ab") as reopened:
                reopened.write(b"line %d\n" % number)
            if number % 2:
                os.fsync(log.fileno())
            time.sleep(PAUSE_SECONDS)
            expect((folder / "open.log").read_bytes(), lines(number + 1), "the open log")


def compare_logs(folder, scale):
    expect_tree(folder, {"open.log": lines(PAUSES), "reopened.log": lines(PAUSES)})


# SQLite, with a connection that stays open between its commits

JOURNAL_MODES = ("delete", "wal")


def write_sqlite(folder, scale):
    with contextlib.ExitStack() as stack:
        databases = []
        for mode in JOURNAL_MODES:
            database = sqlite3.connect(folder / f"{mode}.db", isolation_level=None)
            databases.append(stack.enter_context(contextlib.closing(database)))
            expect(database.execute(f"pragma journal_mode={mode}").fetchone(), (mode,), "mode")
            database.execute("create table rows (id integer primary key, data blob)")
        for row in range(PAUSES - 1):
            for database in databases:
                database.execute("insert into rows values (?, ?)", (row, content(row)))
            time.sleep(PAUSE_SECONDS)


def compare_sqlite(folder, scale):
    expect(sorted(os.listdir(folder)), [f"{mode}.db" for mode in JOURNAL_MODES], "names")
    for mode in JOURNAL_MODES:
        with contextlib.closing(sqlite3.connect(folder / f"{mode}.db")) as database:
            expect(database.execute("pragma integrity_check").fetchall(), [("ok",)], mode)
            rows = dict(database.execute("select id, data from rows"))
        expect(sorted(rows), list(range(PAUSES - 1)), f"rows of {mode}.db")
        for row, data in rows.items():
            expect(data, content(row), f"row {row} of {mode}.db")


# Quick appends


def write_appends(folder, scale):
    script = 'echo line 0 >"$1"; for n in $(seq "$2"); do echo "line $n" >>"$1"; done'
    for name in ("short", LONG):
        run("sh", "-ec", script, "sh", folder / name, str(5 * scale - 1))


def compare_appends(folder, scale):
    expect_tree(folder, {"short": lines(5 * scale), LONG: lines(5 * scale)})


# A tree with long names, links and renamed folders


def tree_files(scale):
    sizes = [0, 1, CHUNK, CHUNK + 1] + [777 * number for number in range(2 * scale)]
    files = {f"file {number}": content(number, size) for number, size in enumerate(sizes)}
    for name in ("Case", "case", "Grüße: 日本?", "file" + LONG):
        files[name] = content(name, 100)
    return files


def write_tree(folder, scale):
    inner = folder / "first" / ("inner" + LONG)
    inner.mkdir(parents=True)
    for name, data in tree_files(scale).items():
        (inner / name).write_bytes(data)
    (folder / "link").symlink_to("second/inner/case")
    (folder / ("link" + LONG)).symlink_to("nowhere" + LONG)
    (folder / "dated").write_bytes(b"dated")
    os.utime(folder / "dated", (SOME_TIME, SOME_TIME))
    try:
        os.link(inner / "case", folder / "hard link")
    except OSError as error:
        # This is how a drive says that its storage has no hard links.
        expect(errno.errorcode[error.errno], errno.errorcode[errno.ENOTSUP], "error of link")
        shutil.copyfile(inner / "case", folder / "hard link")

    inner.rename(folder / "first/inner")
    (folder / "first").rename(folder / ("first" + LONG))
    (folder / "second").mkdir()
    (folder / ("first" + LONG)).rename(folder / "second")

    (folder / "removed" / LONG).mkdir(parents=True)
    (folder / "removed" / LONG / LONG).write_bytes(b"removed")
    shutil.rmtree(folder / "removed")
    (folder / "removed").mkdir()


def compare_tree(folder, scale):
    files = tree_files(scale)
    expected = {f"second/inner/{name}": data for name, data in files.items()}
    expected.update({"second": None, "second/inner": None, "removed": None, "dated": b"dated"})
    expected.update({"link": "second/inner/case", "link" + LONG: "nowhere" + LONG})
    expected["hard link"] = files["case"]
    expect_tree(folder, expected)
    expect((folder / "dated").stat().st_mtime, SOME_TIME, "modification time")


# git


def git(folder, *arguments):
    environment = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    return run("git", *identity, *arguments, cwd=folder, env=environment)


def write_git(folder, scale):
    git(folder, "init", "--initial-branch=main", "--template=")
    for number in range(1, 3):
        (folder / "changed").write_bytes(lines(number))
        (folder / f"added {number}").write_bytes(content(number))
        git(folder, "add", ".")
        git(folder, "commit", "-m", f"Commit {number}")
    # gc, like fsck, looks for 256 folders of objects, which takes minutes in emulation.
    if scale > SMALL:
        git(folder, "checkout", "main~1")
        git(folder, "checkout", "main")
        git(folder, "gc")


def compare_git(folder, scale):
    if scale > SMALL:
        git(folder, "fsck", "--strict")
    git(folder, "rev-list", "--verify-objects", "main")
    expect(git(folder, "log", "--format=%s"), "Commit 2\nCommit 1\n", "git log")
    expect(git(folder, "status", "--porcelain"), "", "git status")
    expect((folder / "changed").read_bytes(), lines(2), "changed")


# Ways to save a new version of a closed file

SAVES = {
    "rename": 'echo new >"$1.tmp"; mv "$1.tmp" "$1"',
    "rename from a short name": 'echo new >tmp; mv tmp "$1"',
    "redirection": 'echo new >"$1"',
    "sed": 'sed -i s/old/new/ "$1"',
}


def write_saves(folder, scale):
    for way, script in SAVES.items():
        for name in (way, way + LONG):
            run("sh", "-ec", f'echo old >"$1"; {script}', "sh", name, cwd=folder)


def compare_saves(folder, scale):
    expect_tree(folder, {way + ending: b"new\n" for way in SAVES for ending in ("", LONG)})


# Replacing, deleting and moving what a program holds open


def open_old(path, mode):
    path.write_bytes(content("old"))
    return open(path, mode, buffering=0)


def use_nameless(file):
    """Checks that a file still works through its descriptor after it has lost its name."""
    expect(read_uncached(file), content("old"), "the open file")
    if file.writable():
        file.write(b"more")
        os.fsync(file.fileno())
        expect(read_uncached(file), content("old") + b"more", "the open file after a write")


OPEN_FILES = {mode + ending: mode for mode in ("rb", "r+b") for ending in ("", LONG)}


def write_replace_open(folder, scale):
    for name, mode in OPEN_FILES.items():
        with open_old(folder / name, mode) as file:
            (folder / "tmp").write_bytes(content("new"))
            (folder / "tmp").rename(folder / name)
            expect((folder / name).read_bytes(), content("new"), "the new file")
            use_nameless(file)


def write_delete_open(folder, scale):
    for name, mode in OPEN_FILES.items():
        with open_old(folder / name, mode) as file:
            (folder / name).unlink()
            expect(name in os.listdir(folder), False, "the deleted name is listed")
            (folder / name).write_bytes(content("new"))
            use_nameless(file)
        (folder / "parent").mkdir()
        with open_old(folder / "parent" / name, mode) as file:
            shutil.rmtree(folder / "parent")
            use_nameless(file)


def compare_new_files(folder, scale):
    expect_tree(folder, {name: content("new") for name in OPEN_FILES})


def write_move_open(folder, scale):
    (folder / "before").mkdir()
    with open_old(folder / "before/file", "ab") as file:
        for source, target in (
            ("before", "after" + LONG),
            ("after" + LONG + "/file", "after" + LONG + "/first" + LONG),
            ("after" + LONG, "after"),
            ("after/first" + LONG, "after/second" + LONG),
            ("after/second" + LONG, "after/moved"),
        ):
            (folder / source).rename(folder / target)
            file.write(b"+")
            os.fsync(file.fileno())


def compare_move_open(folder, scale):
    expect_tree(folder, {"after": None, "after/moved": content("old") + b"+++++"})


# A link or a folder takes the name of a file that was closed a moment ago, as in `git init`

REPLACED_FILES = 8


def write_other_kind(folder, scale):
    for number in range(REPLACED_FILES * scale):
        path = folder / str(number)
        path.write_bytes(b"")
        path.unlink()
        if number % 2:
            path.mkdir()
        else:
            path.symlink_to("target")


def compare_other_kind(folder, scale):
    numbers = range(REPLACED_FILES * scale)
    expect_tree(folder, {str(number): None if number % 2 else "target" for number in numbers})


# The first three mostly pause. They run beside the others, which run one after another.
WORKLOADS = {
    "slow-copy": (write_slow_copy, compare_slow_copy),
    "logs": (write_logs, compare_logs),
    "sqlite": (write_sqlite, compare_sqlite),
    "appends": (write_appends, compare_appends),
    "tree": (write_tree, compare_tree),
    "git": (write_git, compare_git),
    "saves": (write_saves, compare_saves),
    "replace-open": (write_replace_open, compare_new_files),
    "delete-open": (write_delete_open, compare_new_files),
    "move-open": (write_move_open, compare_move_open),
    "other-kind": (write_other_kind, compare_other_kind),
}
THREADS = 4


def passes(title, step):
    """Runs one step and prints its outcome. A failure does not keep later steps from running."""
    start = time.monotonic()
    try:
        step()
        outcome, passed = f"ok      {title} ({time.monotonic() - start:.0f} s)\n", True
    except (AssertionError, OSError, sqlite3.Error, subprocess.TimeoutExpired):
        details = traceback.format_exc().replace(LONG, "-long...")
        outcome, passed = f"FAILED  {title}\n{details}", False
    print(outcome, end="", flush=True)
    return passed


def write_all(drive, scale):
    def write_and_compare(name):
        write, compare = WORKLOADS[name]
        (drive / name).mkdir()
        write(drive / name, scale)
        compare(drive / name, scale)

    with concurrent.futures.ThreadPoolExecutor(THREADS) as pool:
        outcomes = [
            pool.submit(passes, f"write {name}", lambda name=name: write_and_compare(name))
            for name in WORKLOADS
        ]
    return all(outcome.result() for outcome in outcomes)


def expect_no_conflict_copy(drive):
    expect([str(path) for path in drive.rglob("*(conflict *")], [], "conflict copies")


def compare_all(drive, scale):
    outcomes = [
        passes(f"compare {name}", lambda: compare(drive / name, scale))
        for name, (_, compare) in WORKLOADS.items()
    ]
    return passes("no conflict copy", lambda: expect_no_conflict_copy(drive)) and all(outcomes)


class Coffer:
    """Runs commands on one vault, with a state folder and a mount point in the folder `work`."""

    def __init__(self, launcher, vault, work):
        self.launcher = launcher
        self.vault = vault
        self.drive = work / "drive"
        self.environment = {**os.environ, "COFFER_HOME": str(work / "home"), "PASSWORD": "test"}

    def run(self, command, *arguments):
        password = () if command == "lock" else ("--password-env", "PASSWORD")
        return run(self.launcher, command, self.vault, *arguments, *password, env=self.environment)

    def create(self):
        self.run("create", "--scrypt-cost", "10")

    @contextlib.contextmanager
    def unlocked(self, *options):
        self.run("unlock", self.drive, "--frontend", "fuse", *options)
        try:
            yield self.drive
            self.run("lock")
        finally:
            if f" {self.drive} " in Path("/proc/self/mounts").read_text():
                self.run("lock", "--force")

    def expect_no_findings(self):
        expect(json.loads(self.run("check", "--json"))["findings"], [], "findings")


def run_suite(launcher, folder, remount, scale):
    work = Path(tempfile.mkdtemp()).resolve()
    coffer = Coffer(launcher, folder / "vault", work)
    coffer.create()
    with coffer.unlocked() as drive:
        written = write_all(drive, scale)
    if remount:
        run("sh", "-ec", remount)
    with coffer.unlocked() as drive:
        compared = compare_all(drive, scale)
    checked = passes("coffer check", coffer.expect_no_findings)
    shutil.rmtree(work)
    return written and compared and checked


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--small", action="store_true", help="less data, for an emulated machine")
    parser.add_argument("--coffer", default="coffer", help="the launcher")
    parser.add_argument("--remount", help="a shell command that empties the storage's caches")
    parser.add_argument("--only", choices=("write", "compare"))
    options = parser.parse_args()
    folder = options.folder.resolve()
    scale = SMALL if options.small else FULL
    if options.only:
        return {"write": write_all, "compare": compare_all}[options.only](folder, scale)
    return run_suite(options.coffer, folder, options.remount, scale)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
