"""The drives that are compared. Each makes a vault in a folder, and shows it at folder/drive."""

import contextlib
import json
import os
import subprocess
import time
from dataclasses import dataclass

from harness import COFFER, PASSWORD, TIMEOUT, peer_java, run

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@dataclass
class Host:
    pid: int | None
    unlock_seconds: float


@contextlib.contextmanager
def bare(folder):
    (folder / "vault").mkdir()
    (folder / "drive").symlink_to("vault")
    yield Host(None, 0)


@contextlib.contextmanager
def coffer(folder, *create_options, launcher=COFFER, unlock_options=()):
    vault = [folder / "vault", "--password-file", folder.parent / "password"]
    run(launcher, "create", *vault, *create_options, stderr=subprocess.STDOUT)
    start = time.monotonic()
    unlocked = run(launcher, "unlock", *vault, folder / "drive", "--json", *unlock_options)
    try:
        os.listdir(folder / "drive")
        yield Host(json.loads(unlocked)["pid"], time.monotonic() - start)
    finally:
        run(launcher, "lock", folder / "vault", "--force")


def coffer_jnr_fuse(folder):
    """The adapter that Windows and macOS get, here on libfuse 2."""
    return coffer(folder, unlock_options=("--frontend", "jnr-fuse"))


@contextlib.contextmanager
def foreground(folder, *command, **variables):
    """Runs a peer that reads its password from standard input, and ends with its drive."""
    drive = folder / "drive"
    drive.mkdir()
    start = time.monotonic()
    environment = os.environ | variables
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, **QUIET) as host:
        try:
            host.stdin.write(PASSWORD.encode() + b"\n")
            host.stdin.close()
            while not drive.is_mount():
                if host.poll() is not None or time.monotonic() - start > TIMEOUT:
                    raise SystemExit(f"{command[0]} has shown no drive")
                time.sleep(0.02)
            try:
                yield Host(host.pid, time.monotonic() - start)
            finally:
                run("umount", "--lazy", drive)
        finally:
            host.kill()


def gocryptfs(folder, program="gocryptfs"):
    (folder / "vault").mkdir()
    run(program, "-q", "-init", folder / "vault", input=PASSWORD)
    return foreground(folder, program, "-q", "-fg", folder / "vault", folder / "drive")


def securefs(folder):
    run("securefs", "create", folder / "vault", input=f"{PASSWORD}\n" * 2, stderr=subprocess.STDOUT)
    return foreground(folder, "securefs", "mount", folder / "vault", folder / "drive")


def encfs(folder):
    (folder / "vault").mkdir()
    return foreground(folder, "encfs", "-f", "-S", "--standard", folder / "vault", folder / "drive")


def cryfs(folder):
    (folder / "vault").mkdir()
    return foreground(
        folder,
        *("cryfs", "-f", folder / "vault", folder / "drive"),
        CRYFS_FRONTEND="noninteractive",
        CRYFS_NO_UPDATE_CHECK="true",
        CRYFS_LOCAL_STATE_DIR=str(folder / "state"),
    )


def cryptomator(folder):
    main = [*peer_java(), "dev.coffer.bench.CryptomatorVault"]
    run(*main, "create", folder / "vault")
    return foreground(folder, *main, "mount", folder / "vault", folder / "drive")


ALL = {
    "Bare folder": bare,
    "Coffer": coffer,
    "Coffer, jnr-fuse": coffer_jnr_fuse,
    "gocryptfs": gocryptfs,
    "securefs": securefs,
    "Cryptomator": cryptomator,
    "EncFS": encfs,
    "CryFS": cryfs,
}
