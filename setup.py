"""Builds the Cython core. PEGSOL_SANITIZE=address,undefined or =thread adds those and bounds checks."""

import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

sys.path.insert(0, str(Path(__file__).parent / "tools"))
from toolchain import CROSS, Target

SOURCES = Path("src/pegsol")
CORE = SOURCES / "_core"
SANITIZE = os.environ.get("PEGSOL_SANITIZE", "")
TARGET = Target()
USE_ZIG = TARGET.needs_zig
BUILD = Path("build", SANITIZE.split(",")[0] or (f"{TARGET.platform}-zig" if USE_ZIG else "plain"))
# One wheel serves Python 3.11 and later. A free-threaded Python has no such stable interface.
STABLE = not TARGET.is_free_threaded
MACROS = [("Py_LIMITED_API", "0x030B0000")] if STABLE else [("Py_GIL_DISABLED", "1")]

# The searches are compiled once for each instruction set, and pegsol._core picks one at run time.
# Keep these flags in step with the features that platform.h asks for.
SEARCHES = {"beam", "depth_first", "levels", "paths", "step_beam", "sweep", "tally"}
INSTRUCTION_SETS: dict[str, list[str]] = {"portable": []}
if TARGET.is_x86:
    INSTRUCTION_SETS["avx2"] = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
    INSTRUCTION_SETS["avx512"] = INSTRUCTION_SETS["avx2"] + [f"-mavx512{x}" for x in ("f", "bw", "dq", "vl")]

SANITIZERS = [f"-fsanitize={SANITIZE}", "-fno-sanitize-recover=all"] if SANITIZE else []
# Fused multiply-adds would round the beam's weights differently from one CPU to the next.
FLAGS = [
    "-ffp-contract=off",
    "-Wno-unused-function",  # fused types make every pairing
    *(["-O1", "-g1", "-fno-wrapv"] if SANITIZE else ["-O3", "-g0", "-fno-tree-slp-vectorize"]),
    *SANITIZERS,
    # GCC would make each search one huge function, and keep its inner loops' variables in memory.
    *["-fno-inline-functions-called-once"] * (not USE_ZIG and sys.platform == "linux"),
]
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": bool(SANITIZE),
    "cdivision": True,
    "freethreading_compatible": True,  # threads share only what never changes, and atomic counters
    "initializedcheck": bool(SANITIZE),
    "wraparound": False,
}


def extension(name: str, source: Path, flags: list[str]) -> Extension:
    return Extension(
        f"pegsol.{name}",
        [str(source)],
        include_dirs=[str(CORE)],
        depends=[str(header) for header in CORE.glob("*.h")],
        define_macros=MACROS,
        py_limited_api=STABLE,
        extra_compile_args=FLAGS + flags,
        extra_link_args=SANITIZERS,
    )


def extensions() -> list[Extension]:
    found = []
    sources = [
        extension(f"{path.parent.name}.{path.stem}", path, []) for path in sorted(SOURCES.glob("*/*.pyx"))
    ]
    for module in cythonize(sources, build_dir=str(BUILD), compiler_directives=DIRECTIVES):
        source = Path(module.sources[0])
        if source.stem not in SEARCHES:
            found.append(extension(module.name.removeprefix("pegsol."), source, []))
            continue
        for name, flags in INSTRUCTION_SETS.items():
            # Object files are named after their source, so each build needs its own copy.
            copy = shutil.copy2(source, source.with_stem(f"{source.stem}_{name}"))
            found.append(extension(f"_core.{name}.{source.stem}", Path(copy), flags))
    return found


class BuildWithZig(build_ext):
    def build_extension(self, ext: Extension) -> None:
        output = Path(self.get_ext_fullpath(ext.name))
        output.parent.mkdir(parents=True, exist_ok=True)
        built = BUILD / f"{ext.name}{output.suffix}"
        flags = [f"-I{CORE}", *(f"-D{name}={value}" for name, value in MACROS), *ext.extra_compile_args]
        output.write_bytes(TARGET.build_with_zig([*flags, *ext.sources], built))

    def get_ext_filename(self, fullname: str) -> str:
        if TARGET.cross and TARGET.is_windows:
            return f"{fullname.replace('.', '/')}.pyd"
        return super().get_ext_filename(fullname)


WHEEL = {"py_limited_api": "cp311"} if STABLE else {}
setup(
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildWithZig} if USE_ZIG else {},
    options={
        "build": {"build_base": str(BUILD)},
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": WHEEL | ({"plat_name": CROSS[TARGET.cross][1]} if TARGET.cross else {}),
    },
)
