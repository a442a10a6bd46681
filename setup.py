"""Builds each cext/FOLDER/NAME.pyx as the extension solver._ext.NAME. SOLVER_DEBUG=1 makes a build that asserts."""

import os
from pathlib import Path

from setuptools import Extension, setup

SOURCES = Path("cext")
SHARED = sorted(path.as_posix() for pattern in ("*.pxd", "*.h") for path in SOURCES.rglob(pattern))
DEBUG = bool(os.environ.get("SOLVER_DEBUG"))

setup(
    ext_modules=[
        Extension(
            f"solver._ext.{source.stem}",
            [source.as_posix()],
            depends=SHARED,
            include_dirs=[SOURCES.as_posix()],
            define_macros=[("SOLVER_DEBUG", "1")] if DEBUG else [],
            # Here, because a CFLAGS in the environment replaces Python's own -O3.
            extra_compile_args=["-O1", "-g"] if DEBUG else ["-O3", "-g0"],
        )
        for source in sorted(SOURCES.rglob("*.pyx"))
    ],
    # Objects of the other kind of build look up to date.
    options={"build": {"build_base": "build/debug" if DEBUG else "build"}, "build_ext": {"parallel": 4}},
)
