"""Runs another program on a user's file, under limits of time and memory and without the network."""

import os
import shutil
import signal
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from annotate.errors import MinutebookError
from indexer.readers import limits

# The shell's limits: seconds of CPU, kilobytes of memory, and blocks of 512 bytes in a file.
_LIMITED = 'ulimit -t "$1"; ulimit -v "$2" 2>/dev/null; ulimit -f "$3"; ulimit -c 0; shift 3; exec "$@"'
# A server's password is in the environment, and no converter needs it.
_PASSED_ON = ("PATH", "LANG", "LC_ALL", "SYSTEMROOT", "TESSDATA_PREFIX", "LD_LIBRARY_PATH", "TMPDIR", "TEMP")


class MissingProgramError(MinutebookError):
    """The file needs a program that is not installed."""


class Program(NamedTuple):
    name: str
    # Its command's name, or the places where it is installed outside PATH.
    commands: tuple[str, ...]
    advice: str

    def find(self) -> str:
        found = next(filter(None, map(shutil.which, self.commands)), None)
        if found is None:
            raise MissingProgramError(f"it needs {self.name}: {self.advice}")
        return found

    def run(self, *arguments: str, given: bytes = b"", settings: Mapping[str, str] | None = None) -> bytes:
        """Its output. `settings` are environment variables."""
        command = [self.find(), *arguments]
        if os.name == "posix":
            bounds = limits.PROGRAM_SECONDS, limits.PROGRAM_BYTES // 1024, limits.UNPACKED_BYTES // 512
            command = [*_without_network(), "/bin/sh", "-c", _LIMITED, "sh", *map(str, bounds), *command]
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | dict(settings or {})
        pipe = subprocess.PIPE
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True)
        with child:
            try:
                # On a busy machine the clock runs faster than the CPU's count.
                output, errors = child.communicate(given, timeout=5 * limits.PROGRAM_SECONDS)
            except BaseException as error:
                _end(child)
                if not isinstance(error, subprocess.TimeoutExpired):
                    raise
                raise MinutebookError(f"{self.name} did not finish with it in {error.timeout:.0f} seconds") from None
        if child.returncode:
            said = errors.decode(errors="replace").strip().rpartition("\n")[2][:200]
            cause = said if 0 < child.returncode < 128 and said else "perhaps at its limit of time or memory"
            raise MinutebookError(f"{self.name} failed on it ({cause})")
        return output


def _end(child: "subprocess.Popen[bytes]") -> None:
    """With the processes that it started."""
    with suppress(OSError):
        os.killpg(child.pid, signal.SIGKILL) if os.name == "posix" else child.kill()


@cache
def _without_network() -> tuple[str, ...]:
    """The command that gives a program a network of its own with nothing on it, where the system allows that."""
    command = (shutil.which("unshare") or "", "--map-current-user", "--net")
    works = command[0] and subprocess.run([*command, "/bin/sh", "-c", ":"], capture_output=True).returncode == 0
    return command if works else ()
