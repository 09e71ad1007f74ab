"""Builds the Cython core. Set PEGSOL_SANITIZE=1 for bounds checks, AddressSanitizer and UBSan."""

import os
import platform
import shutil
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("src/pegsol/_core")
SANITIZE = os.environ.get("PEGSOL_SANITIZE") == "1"
BUILD = Path("build", "sanitized" if SANITIZE else "plain")

# The searches are compiled once for each instruction set, and pegsol._core picks one at run time.
# Keep these flags in step with the features that cpu.pyx asks for.
SEARCHES = {"beam", "depth_first", "levels"}
INSTRUCTION_SETS: dict[str, list[str]] = {"portable": []}
if platform.machine() == "x86_64" and "universal" not in sysconfig.get_platform():
    INSTRUCTION_SETS["avx2"] = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
    INSTRUCTION_SETS["avx512"] = INSTRUCTION_SETS["avx2"] + [f"-mavx512{x}" for x in ("f", "bw", "dq", "vl")]

SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if SANITIZE else []
# Fused multiply-adds would round the beam's weights differently from one CPU to the next.
FLAGS = [
    "-ffp-contract=off",
    "-Wno-unused-function",  # fused types make every pairing
    *(["-O1", "-g1", "-fno-wrapv"] if SANITIZE else ["-O3", "-g0", "-fno-tree-slp-vectorize"]),
    *SANITIZERS,
]
DIRECTIVES = {
    "language_level": 3,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": SANITIZE,
    "cdivision": True,
    "initializedcheck": SANITIZE,
    "wraparound": False,
}


def extension(name: str, source: Path, flags: list[str]) -> Extension:
    return Extension(
        f"pegsol._core.{name}",
        [str(source)],
        include_dirs=[str(CORE)],
        depends=[str(header) for header in CORE.glob("*.h")],
        extra_compile_args=FLAGS + flags,
        extra_link_args=SANITIZERS,
    )


def extensions() -> list[Extension]:
    found = []
    sources = [extension(path.stem, path, []) for path in sorted(CORE.glob("*.pyx"))]
    for module in cythonize(sources, build_dir=str(BUILD), compiler_directives=DIRECTIVES):
        source = Path(module.sources[0])
        if source.stem not in SEARCHES:
            found.append(extension(source.stem, source, []))
            continue
        for name, flags in INSTRUCTION_SETS.items():
            # Object files are named after their source, so each build needs its own copy.
            copy = shutil.copy2(source, source.with_stem(f"{source.stem}_{name}"))
            found.append(extension(f"{name}.{source.stem}", Path(copy), flags))
    return found


setup(
    ext_modules=extensions(),
    options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count()}},
)
