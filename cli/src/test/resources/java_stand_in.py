"""Takes the place of `java` in the launcher, and has a running JVM execute the command if one can.

Usage: java_stand_in.py JAVA JAR FOLDER ARGUMENT...

FOLDER has the sockets of the JVMs; CommandServer.java is their end of the exchange. Whenever a JVM
that is already running would not behave as a new one, this script becomes JAVA with the ARGUMENTs.
"""

# These load in a fraction of the time that `socket` and `signal` take.
import _signal
import _socket
import fcntl
import os
import sys
import time

MAIN = "dev.coffer.cli.Main"

# These handle signals, host a drive themselves, or report on the JVM.
NEED_A_PROCESS = {"run", "doctor", "speed", "gui", "--foreground"}

# The JVM and its libraries read these once.
READ_AT_START = ("TZ", "LANG", "LC_", "LD_", "DBUS_", "DISPLAY", "JAVA_TOOL_", "JDK_JAVA_")


def read(path):
    with open(path, "rb") as file:
        return os.fsdecode(file.read())


def environment_of(pid):
    return read(f"/proc/{pid}/environ").split("\0")[:-1]


def traits_of(pid):
    """Returns what a process inherits and a running JVM cannot take over."""
    status = ("Umask", "Uid", "Gid", "Groups", "CapEff", "TracerPid", "Cpus_allowed")
    # The JVM raises the first of these limits, and the launcher lowers the second.
    own_limits = ("Max open files", "Max core")
    return (
        [line for line in read(f"/proc/{pid}/status").splitlines() if line.startswith(status)],
        [x for x in read(f"/proc/{pid}/limits").splitlines() if not x.startswith(own_limits)],
        sorted(entry for entry in environment_of(pid) if entry.startswith(READ_AT_START)),
        os.readlink(f"/proc/{pid}/ns/mnt"),
    )


def is_ordinary(jar, arguments):
    at = arguments.index("-cp") if "-cp" in arguments else 0
    return (
        arguments[at : at + 3] == ["-cp", jar, MAIN]
        and NEED_A_PROCESS.isdisjoint(arguments[at + 3 :])
        and os.environ.get("COFFER_JAVA_OPTS", "") == os.environ.get("FIXTURE_JAVA_OPTS")
        # The fourth descriptor is that of the listing.
        and sorted(os.listdir("/proc/self/fd")) == ["0", "1", "2", "3"]
        and not any(os.isatty(descriptor) for descriptor in range(3))
    )


def execute_in(address, request):
    """Returns the command's exit code, or None if this JVM has not begun the command."""
    with open(address + ".lock", "w") as lock:
        jvm = _socket.socket(_socket.AF_UNIX)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            jvm.connect(address)
            pid = int(jvm.recv(32))
            if traits_of(pid) != traits_of("self"):
                raise ValueError("another kind of process")
        except (OSError, ValueError):
            jvm.close()
            return None
        streams = b"".join(descriptor.to_bytes(4, sys.byteorder) for descriptor in range(3))
        jvm.sendmsg([b"\0"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
        jvm.sendall(len(request).to_bytes(4, "big") + request)
        reply = jvm.recv(2)
        if len(reply) != 2:
            sys.exit(f"java_stand_in: the JVM at {address} ended during the command")
        code, is_ending = reply
        while is_ending and os.path.exists(f"/proc/{pid}"):
            time.sleep(0.005)
        return code


def execute(folder, arguments):
    environment = environment_of("self")
    try:
        words = [os.getcwd(), str(len(environment)), *environment, *arguments]
        request = "\0".join(words).encode()
        names = sorted(name for name in os.listdir(folder) if name.endswith(".socket"))
        for name in names:
            code = execute_in(os.path.join(folder, name), request)
            if code is not None:
                return code
    except UnicodeError:
        pass  # A word that is not UTF-8.
    return None


def main(java, jar, folder, *arguments):
    code = execute(folder, arguments) if is_ordinary(jar, list(arguments)) else None
    if code is not None:
        os._exit(code)
    for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
        _signal.signal(ignored_by_python, _signal.SIG_DFL)
    os.execv(java, [java, *arguments])


main(*sys.argv[1:])
