"""Builds each cext/NAME/module.pyx as the extension solver._ext.NAME.

A module compiles its own copy of all the code that it uses, so there are few of them, and they are built side by side.
SOLVER_DEBUG=1 makes a build that asserts. SOLVER_ABI3=1 makes one that serves every Python from 3.11 on, but it takes a
quarter longer from a seed to the moves, and so each Python has a wheel of its own.
"""

import copy
import os
import runpy
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCES = Path("cext")
SHARED = sorted(path.as_posix() for pattern in ("*.pxd", "*.pxi", "*.h") for path in SOURCES.rglob(pattern))
DEBUG, ABI3 = (bool(os.environ.get(name)) for name in ("SOLVER_DEBUG", "SOLVER_ABI3"))
# The -O is here because a CFLAGS in the environment replaces Python's own. A fused multiply-add rounds once where
# other processors round twice, which could move a deal across a level's bound. For MSVC, platform.h turns it off.
# With GCC's usual 40% for inlining, the searches of one module leave too little for the verdict's, which costs it 4%.
GCC_FLAGS = [*(["-O1", "-g"] if DEBUG else ["-O3", "-g0"]), "-ffp-contract=off", "--param=inline-unit-growth=50"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
translate = runpy.run_path(str(SOURCES / "translation.py"))["translate"]


class BuildSideBySide(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        # MSVC's set-up is not safe to share between threads.
        self.parallel = 1 if os.name == "nt" else os.cpu_count()

    def build_extension(self, extension: Extension) -> None:
        translated = Path(self.build_temp, f"{extension.name}.c")
        translated.parent.mkdir(parents=True, exist_ok=True)
        translate(Path(extension.sources[0]), extension.name, translated)
        extension = copy.copy(extension)
        extension.sources = [str(translated)]
        extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extension(extension)


EXTENSIONS = [
    Extension(
        f"solver._ext.{name}",
        [(SOURCES / name / "module.pyx").as_posix()],
        depends=SHARED,
        include_dirs=[SOURCES.as_posix()],
        define_macros=[("SOLVER_DEBUG", "1")] * DEBUG + [("Py_LIMITED_API", "0x030B0000")] * ABI3,
        py_limited_api=ABI3,
    )
    # The slowest to build comes first.
    for name in ("pyramid", "any_table", "goldmine", "players")
]

setup(
    ext_modules=EXTENSIONS,
    cmdclass={"build_ext": BuildSideBySide},
    options={
        # Modules of another kind of build must not end up in this one's wheel.
        "build": {"build_base": "build" + "/debug" * DEBUG + "/abi3" * ABI3},
        "bdist_wheel": {"py_limited_api": "cp311"} if ABI3 else {},
    },
)
