"""Which platform the core is built for, and with which compiler.

The core needs GCC's or Clang's extensions. So on Windows, or with no compiler, Zig's Clang comes from PyPI.
PEGSOL_TARGET, one of CROSS, asks for Zig and that platform. PEGSOL_PYTHON is then a Python for that platform.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ZIG = "ziglang>=0.17,<0.18"
# For each platform: Zig's name for it, and its wheels' tag.
CROSS = {
    "linux-x86_64": ("x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64"),
    "linux-aarch64": ("aarch64-linux-gnu.2.17", "manylinux_2_17_aarch64"),
    "win-amd64": ("x86_64-windows-gnu", "win_amd64"),
}


class Target:
    def __init__(self) -> None:
        self.cross = os.environ.get("PEGSOL_TARGET")
        self.platform = self.cross or os.environ.get("_PYTHON_HOST_PLATFORM") or sysconfig.get_platform()
        self.is_windows = self.platform.startswith("win")
        self.is_x86 = self.platform.endswith(("x86_64", "amd64"))  # macOS's universal2 is not
        self.is_free_threaded = not self.cross and bool(sysconfig.get_config_var("Py_GIL_DISABLED"))

    @property
    def needs_zig(self) -> bool:
        return bool(self.cross) or self.is_windows or not _has_compiler()

    def zig(self) -> list[str]:
        """The command that compiles and links one module, but for its own files and flags."""
        prefix = Path(os.environ.get("PEGSOL_PYTHON", sys.base_prefix))
        headers = (
            next(prefix.glob("include/**/Python.h")).parent if self.cross else sysconfig.get_path("include")
        )
        command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-s", "-DNDEBUG", f"-I{headers}"]
        command += ["-fno-strict-aliasing", "-fwrapv", "-fvisibility=hidden", "-target", self._zig_name()]
        if self.is_windows:
            library = f"python3{sys.version_info.minor}t" if self.is_free_threaded else "python3"
            return [*command, "-DMS_WIN64", f"-L{prefix / 'libs'}", f"-l{library}"]
        return [*command, "-fPIC", *["-Wl,-undefined,dynamic_lookup"] * self.platform.startswith("macos")]

    def _zig_name(self) -> str:
        """With any name given, Zig builds for the plainest CPU and not for this one."""
        if (
            self.platform in CROSS and "musl" not in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
        ) or self.cross:
            return CROSS[self.platform][0]
        system = "windows-gnu" if self.is_windows else "macos" if "macos" in self.platform else "linux-musl"
        if not (self.is_x86 or self.platform.endswith(("aarch64", "arm64", "universal2"))):
            raise SystemExit(f"pegsol needs a 64-bit Python, and on {self.platform} also GCC or Clang")
        return f"{'x86_64' if self.is_x86 else 'aarch64'}-{system}"


def _has_compiler() -> bool:
    """macOS has a `cc` that only offers to install one, so this runs it."""
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    if "CC" not in os.environ and not shutil.which(command[0]):
        command = [
            os.environ.setdefault("CC", other) for other in ("cc", "clang", "gcc") if shutil.which(other)
        ][:1]
    try:
        return bool(command) and not subprocess.run([*command, "--version"], capture_output=True).returncode
    except OSError:
        return False
