"""Builds each cext/FOLDER/NAME.pyx as the extension solver._ext.NAME.

SOLVER_DEBUG=1 makes a build that asserts. SOLVER_ABI3=1 makes a slower one that serves every Python from 3.11 on.
"""

import os
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCES = Path("cext")
SHARED = sorted(path.as_posix() for pattern in ("*.pxd", "*.h") for path in SOURCES.rglob(pattern))
DEBUG, ABI3 = (bool(os.environ.get(name)) for name in ("SOLVER_DEBUG", "SOLVER_ABI3"))
# The -O is here because a CFLAGS in the environment replaces Python's own. A fused multiply-add rounds once where
# other processors round twice, which could move a deal across a level's bound. For MSVC, platform.h turns it off.
GCC_FLAGS = [*(["-O1", "-g"] if DEBUG else ["-O3", "-g0"]), "-ffp-contract=off"]
MSVC_FLAGS = ["/O2", "/fp:precise"]
# Each search keeps all its state to itself, so the modules need no GIL.
DIRECTIVES = {"boundscheck": False, "wraparound": False, "cdivision": True, "freethreading_compatible": True}


class BuildWithFlags(build_ext):
    def build_extensions(self) -> None:
        from Cython.Build import cythonize

        # Cython is not thread safe, so it translates everything first. Only the C compiler runs in parallel.
        translated = cythonize(self.extensions, include_path=[SOURCES.as_posix()], compiler_directives=DIRECTIVES)
        for extension, done in zip(self.extensions, translated, strict=True):
            extension.sources = done.sources
            extension.extra_compile_args = MSVC_FLAGS if self.compiler.compiler_type == "msvc" else GCC_FLAGS
        super().build_extensions()


EXTENSIONS = [
    Extension(
        f"solver._ext.{source.stem}",
        [source.as_posix()],
        depends=SHARED,
        include_dirs=[SOURCES.as_posix()],
        define_macros=[("SOLVER_DEBUG", "1")] * DEBUG + [("Py_LIMITED_API", "0x030B0000")] * ABI3,
        py_limited_api=ABI3,
    )
    for source in sorted(SOURCES.rglob("*.pyx"))
]

setup(
    ext_modules=EXTENSIONS,
    cmdclass={"build_ext": BuildWithFlags},
    options={
        # Objects of another kind of build look up to date.
        "build": {"build_base": "build" + "/debug" * DEBUG + "/abi3" * ABI3},
        # MSVC's set-up is not safe to share between threads.
        "build_ext": {"parallel": 1 if os.name == "nt" else 4},
        "bdist_wheel": {"py_limited_api": "cp311"} if ABI3 else {},
    },
)
