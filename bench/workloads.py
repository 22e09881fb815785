"""What is timed. Each script runs in the drive's top folder, on what those before it have left."""

import os

from harness import TREE, cpu_seconds, extract_tree, peak_megabytes, run, scratch, seconds, shell

CHECKSUMS = "find tree -type f -print0 | xargs -0 md5sum"
INSERTS = 1000


def write(name, mebibytes):
    return f"dd if=/dev/zero of={name} bs=128k count={mebibytes * 8} conv=fsync status=none"


def read(name):
    return f"dd if={name} of=/dev/null bs=128k status=none"


def four_at_once(script):
    return f"seq 4 | xargs -P 4 -I N {script}"


ALL = {
    "first": write("first", 256),
    "write": write("big", 512),
    "read": read("big"),
    # Coffer reads past the page cache only for a program that it has seen stream, as dd has by now.
    "read, cat": "cat big >/dev/null",
    "read, 8k": "head -c 512M big >/dev/null",
    "rand4k": "fio --name=rand4k --filename=big --rw=randrw --bs=4k --size=512m --io_size=40m"
    " --ioengine=psync --fallocate=none --end_fsync=1 --output=/dev/null",
    "write x4": four_at_once(write("part-N", 128)),
    "read x4": four_at_once(read("part-N")),
    # Without -P, tar makes links last, and fails if a folder's inode number has changed by then.
    # On securefs it changes whenever the kernel has dropped the folder from its cache.
    "untar": 'mkdir tree && tar --no-same-owner -P -xf "$WORK/tree.tar" -C tree',
    "md5": CHECKSUMS + ' >"$WORK/found"',
    "ls": "ls -lR tree >/dev/null",
    "rm": "rm -rf tree",
    "sqlite": 'sqlite3 -bail base <"$WORK/inserts.sql" >"$WORK/rows"',
}

# The geometric mean is taken over these.
EVERYDAY = ["write", "read", "untar", "md5", "ls", "rm"]


def prepare(work):
    tree = work / "tree"
    extract_tree(tree)
    run("tar", "-cf", work / "tree.tar", "-C", tree, *TREE)
    (work / "expected").write_text(shell(CHECKSUMS, work))
    run("rm", "-rf", tree)
    inserts = "".join(f"insert into t values ({n}, hex(randomblob(50)));\n" for n in range(INSERTS))
    (work / "inserts.sql").write_text(f"create table t (n, v);\n{inserts}select count(*) from t;\n")


def measure(mount, scripts, work):
    result = {"seconds": {}, "cpu": {}, "host": {}}
    with scratch(work) as folder, mount(folder) as host:
        for name, script in scripts.items():
            empty_caches(folder)
            before = host.pid and cpu_seconds(host.pid)
            result["seconds"][name] = seconds(script, folder / "drive")
            if host.pid:
                result["cpu"][name] = cpu_seconds(host.pid) - before
            verify(name, work)
        if host.pid:
            result["host"] = {"unlock, s": host.unlock_seconds, "peak MB": peak_megabytes(host.pid)}
    return result


def verify(name, work):
    def lines(file):
        return sorted((work / file).read_text().splitlines())

    if name == "md5" and lines("found") != lines("expected"):
        raise SystemExit("the checksums on the drive are wrong")
    if name == "sqlite" and lines("rows") != [str(INSERTS)]:
        raise SystemExit("the database has lost rows")


def empty_caches(folder):
    """Makes the kernel drop the drive's names and pages, and the vault's pages, and no others."""
    if (folder / "drive").is_mount():
        run("mount", "-i", "-o", "remount", folder / "drive")
    if run("stat", "-f", "-c", "%T", folder).strip() != "tmpfs":
        drop_pages(folder)
    # A virtual machine's host may have taken free memory back, and is slow to give it again.
    bytearray(b"x") * (1200 << 20)


def drop_pages(folder):
    run("sync", "-f", folder)
    for parent, _, names in os.walk(folder / "vault"):
        for name in names:
            try:
                file = os.open(os.path.join(parent, name), os.O_RDONLY | os.O_NOFOLLOW)
            except OSError:
                continue  # A link, or gone meanwhile.
            os.posix_fadvise(file, 0, 0, os.POSIX_FADV_DONTNEED)
            os.close(file)
