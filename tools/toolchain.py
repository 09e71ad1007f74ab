"""Which platform the core is built for, and with which compiler. setup.py and backend.py both ask this file.

The core needs GCC's or Clang's extensions. So on Windows, or with no compiler, the build takes the Clang that
comes with Zig, from PyPI.

To cross-compile, set PEGSOL_TARGET to a key of CROSS, and PEGSOL_PYTHON to the folder of a Python for that
platform. That always uses Zig. The target "pyodide" needs no other Python: it takes this one's headers.
"""

import os
import shlex
import shutil
import struct
import subprocess
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

ZIG = "ziglang>=0.17,<0.18"
# For each platform that can be cross-compiled for: Zig's name for the platform, and its wheels' tag.
CROSS = {
    "linux-x86_64": ("x86_64-linux-gnu.2.17", "manylinux_2_17_x86_64"),
    "linux-aarch64": ("aarch64-linux-gnu.2.17", "manylinux_2_17_aarch64"),
    "win-amd64": ("x86_64-windows-gnu", "win_amd64"),
    "pyodide": ("wasm32-unknown-emscripten", "pyemscripten_2026_0_wasm32"),
}
# All that Python's stable interface needs to know of WebAssembly: the sizes of C's types, in bytes.
WASM_SIZES = {"INT": 4, "LONG": 4, "LONG_LONG": 8, "SIZE_T": 4, "VOID_P": 4, "WCHAR_T": 4, "PID_T": 4}


class Target:
    """The platform that the core is being built for."""

    def __init__(self) -> None:
        self.cross = os.environ.get("PEGSOL_TARGET")
        self.platform = self.cross or os.environ.get("_PYTHON_HOST_PLATFORM") or sysconfig.get_platform()
        self.is_windows = self.platform.startswith("win")
        self.is_macos = self.platform.startswith("macos")
        self.is_x86 = self.platform.endswith(("x86_64", "amd64"))  # false for macOS's universal2
        self.is_free_threaded = not self.cross and bool(sysconfig.get_config_var("Py_GIL_DISABLED"))

    @property
    def needs_zig(self) -> bool:
        return bool(self.cross) or self.is_windows or not _has_compiler()

    def build_with_zig(self, arguments: list[str], built: Path) -> bytes:
        """Compiles and links a module from the sources and flags in `arguments`, and returns its contents.

        Zig writes the file `built`, and leaves other files beside it.
        """
        if self.cross == "pyodide":
            return _build_for_pyodide(arguments, built)
        modules = []
        for target in self._zig_targets():
            subprocess.run([*self._zig(target), *arguments, "-o", built], check=True)
            modules.append(built.read_bytes())
        return modules[0] if len(modules) == 1 else _universal(modules)

    def _zig(self, target: str) -> list[str]:
        prefix = Path(os.environ.get("PEGSOL_PYTHON", sys.base_prefix))
        headers = sysconfig.get_path("include")
        if self.cross:
            headers = str(next(prefix.glob("include/**/Python.h")).parent)
        command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-s", "-DNDEBUG", f"-I{headers}"]
        # Given a target, Zig builds for the plainest CPU of that target, and not for this machine's.
        command += ["-fno-strict-aliasing", "-fwrapv", "-fvisibility=hidden", "-target", target]
        if self.is_windows:
            library = f"python3{sys.version_info.minor}t" if self.is_free_threaded else "python3"
            return [*command, "-DMS_WIN64", f"-L{prefix / 'libs'}", f"-l{library}"]
        if self.is_macos:
            return [*command, "-fPIC", "-Wl,-undefined,dynamic_lookup"]
        return [*command, "-fPIC"]

    def _zig_targets(self) -> list[str]:
        """Zig's name for this platform. macOS's universal2 takes two, for Intel and for ARM."""
        is_musl = "musl" in (sysconfig.get_config_var("HOST_GNU_TYPE") or "")
        if self.cross or (self.platform in CROSS and not is_musl):
            return [CROSS[self.platform][0]]
        if self.platform.endswith("universal2"):
            return [self._macos_target("x86_64"), self._macos_target("aarch64")]
        if not (self.is_x86 or self.platform.endswith(("aarch64", "arm64"))):
            raise SystemExit(f"pegsol needs a 64-bit Python, and on {self.platform} also GCC or Clang")
        architecture = "x86_64" if self.is_x86 else "aarch64"
        if self.is_windows:
            return [f"{architecture}-windows-gnu"]
        if self.is_macos:
            return [self._macos_target(architecture)]
        return [f"{architecture}-linux-musl"]

    def _macos_target(self, architecture: str) -> str:
        """Names the oldest macOS to run on: the deployment target, or else the one that Python names."""
        oldest = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or self.platform.split("-")[1]
        major, minor, *_ = map(int, f"{oldest}.0".split("."))  # Zig refuses a version with no minor number
        if architecture == "aarch64" and major < 11:
            major, minor = 11, 0  # the first macOS for ARM
        return f"{architecture}-macos.{major}.{minor}"


def _build_for_pyodide(arguments: list[str], built: Path) -> bytes:
    """Zig has no C library for Emscripten, but WASI's headers fit it. Pyodide supplies the functions."""
    zig = [sys.executable, "-m", "ziglang"]
    library = Path(str(files("ziglang")), "lib")
    name = built.name.split(".")[-3]  # of the module, as in pegsol._core.table.abi3.so
    with TemporaryDirectory() as headers:
        shutil.copytree(sysconfig.get_path("include"), headers, dirs_exist_ok=True)
        settings = [f"SIZEOF_{kind} {size}" for kind, size in WASM_SIZES.items()]
        settings += [
            "HAVE_ERRNO_H 1",
            "HAVE_SSIZE_T 1",
            "HAVE_SYS_TYPES_H 1",
            "HAVE_UNISTD_H 1",
            "_GNU_SOURCE 1",
        ]
        Path(headers, "pyconfig.h").write_text("".join(f"#define {each}\n" for each in settings))
        folders = [headers, library / "include"]
        folders += [library / "libc/include" / each for each in ("wasm-wasi-musl", "generic-musl")]
        flags = [
            f"--target={CROSS['pyodide'][0]}",
            "-D__wasi__",
            "-DNDEBUG",
            "-nostdinc",
            "-fPIC",
            "-msimd128",
        ]
        flags += ["-Werror=shift-count-overflow"]  # which shows code that takes `size_t` to have 64 bits
        flags += ["-fno-strict-aliasing", "-fwrapv", *(f"-isystem{folder}" for folder in folders)]
        subprocess.run([*zig, "clang", *flags, *arguments, "-c", "-o", f"{headers}/module.o"], check=True)
        flags = ["--shared", "--strip-all", "--unresolved-symbols=import-dynamic", f"--export=PyInit_{name}"]
        subprocess.run([*zig, "wasm-ld", *flags, f"{headers}/module.o", "-o", built], check=True)
    return built.read_bytes()


def _universal(modules: list[bytes]) -> bytes:
    """Joins Mach-O files into one universal file. Apple's `lipo` would, but it comes with the compiler."""
    page_bits = 14  # each module starts on a page of 16 KiB, and the header has the first page
    page = 1 << page_bits
    header, body = struct.pack(">II", 0xCAFEBABE, len(modules)), b""
    for module in modules:
        cpu_type, cpu_subtype = struct.unpack_from("<II", module, 4)
        body += bytes(-len(body) % page)
        header += struct.pack(">5I", cpu_type, cpu_subtype, page + len(body), len(module), page_bits)
        body += module
    return header.ljust(page, b"\0") + body


def _has_compiler() -> bool:
    """Whether a C compiler runs here. If the one that built Python is missing, this sets CC to another."""
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    if "CC" not in os.environ and not shutil.which(command[0]):
        other = next(filter(shutil.which, ["cc", "clang", "gcc"]), None)
        if other is None:
            return False
        os.environ["CC"] = other
        command = [other]
    # Finding the program is not enough: macOS has a `cc` that only offers to install a compiler.
    try:
        return bool(command) and subprocess.run([*command, "--version"], capture_output=True).returncode == 0
    except OSError:
        return False
