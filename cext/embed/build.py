"""Builds the tuned search for use inside an app. It needs `pip install Cython ziglang`, and Python's headers.

python cext/embed/build.py wasm FOLDER                      an npm package
python cext/embed/build.py native FOLDER [--target TARGET]  pyramid.h and a shared library
"""

import argparse
import base64
import dataclasses
import importlib.util
import json
import platform
import runpy
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT))
import solver  # noqa: E402
from solver.pyramid import Level, Rules  # noqa: E402
from solver.pyramid._difficulty.levels import TOO_CLOSE_TO_CALL  # noqa: E402
from solver.pyramid._game.level import MOST_EXPERT_DECLINES, ODDS_NEEDED  # noqa: E402
from solver.pyramid._game.rules import written  # noqa: E402
from solver.pyramid._search.bitboard import MOST_SLOTS  # noqa: E402

# Each system, with zig's name for it and the name of its library. The Linux one needs only an old C library.
SYSTEMS = {
    "linux": ("linux-gnu.2.17", "libpyramid.so"),
    "macos": ("macos", "libpyramid.dylib"),
    "windows": ("windows-gnu", "pyramid.dll"),
}
TARGETS = [f"{processor}-{system}" for system in SYSTEMS for processor in ("x86_64", "aarch64")]
FUNCTIONS = ("rules_new", "rules_free", "solve", "shortest_win", "fewest_left", "grade")
# As in setup.py, so that odds are the same everywhere.
FLAGS = ["-fwrapv", "-ffp-contract=off", "-DNDEBUG", "-fvisibility=hidden"]


def generated_header() -> str:
    """The facts that are defined in Python."""
    presets = {
        name: " ".join(f"{option}={written(option, value)}" for option, value in dataclasses.asdict(rules).items())
        for name, rules in Rules.presets().items()
    }
    numbers = {
        "TOTAL_PRESETS": len(presets),
        "PRESET_NAMES": json.dumps(", ".join(presets)),
        "MOST_LAYOUT_SLOTS": MOST_SLOTS,
        "EASY_ONE_IN": ODDS_NEEDED[Level.EASY],
        "MEDIUM_ONE_IN": ODDS_NEEDED[Level.MEDIUM],
        "MOST_EXPERT_DECLINES": MOST_EXPERT_DECLINES,
        "TOO_CLOSE_TO_CALL": TOO_CLOSE_TO_CALL,
    }
    rows = "".join(f'    {{"{name}", "{options}"}},\n' for name, options in presets.items())
    definitions = "".join(f"#define {name} {value}\n" for name, value in numbers.items())
    return f"{definitions}static const struct {{ const char *name, *options; }} PRESETS[] = {{\n{rows}}};\n"


def sources_in(scratch: Path) -> list[str]:
    """Writes the generated C, and gives a compiler's arguments for all the sources."""
    headers = Path(sysconfig.get_paths()["include"])
    if not (headers / "Python.h").exists():
        sys.exit(f"Python's headers are not in {headers}: install them, as Debian's python3-dev does")
    shutil.copytree(headers, scratch / "python")
    shutil.copy(HERE / "pyconfig.h", scratch / "python")
    (scratch / "generated.h").write_text(generated_header(), encoding="utf-8")
    translate = runpy.run_path(str(HERE.parent / "translation.py"))["translate"]
    translate(HERE / "questions.pyx", "questions", scratch / "questions.c")
    folders = (scratch / "python", scratch, HERE, HERE.parent)
    return [*FLAGS, *(f"-I{folder}" for folder in folders), *map(str, sorted(HERE.glob("*.c")))]


def compile_to(output: Path, target: str, *flags: str) -> None:
    zig = [sys.executable, "-m", "ziglang", "cc", "-target", target, "-s"]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*zig, *flags, *sources_in(Path(scratch)), "-o", output], check=True)


def build_wasm(folder: Path) -> None:
    """The WebAssembly goes inside the module, so that no browser, runtime or bundler has to find a second file."""
    exports = [f"-Wl,--export={name}" for name in ("malloc", "free", *(f"pyramid_{name}" for name in FUNCTIONS))]
    with tempfile.TemporaryDirectory() as scratch:
        binary = Path(scratch, "pyramid.wasm")
        compile_to(binary, "wasm32-wasi", "-O2", "-mexec-model=reactor", "-Wl,-z,stack-size=262144", *exports)
        encoded = base64.b64encode(binary.read_bytes()).decode()
    module = (HERE / "solver.js").read_text(encoding="utf-8").replace('WASM = ""', f'WASM = "{encoded}"')
    (folder / "index.js").write_text(module, encoding="utf-8", newline="\n")
    package = json.loads((HERE / "package.json").read_text(encoding="utf-8")) | {"version": solver.__version__}
    (folder / "package.json").write_text(json.dumps(package, indent=2) + "\n", encoding="utf-8")
    shutil.copy(HERE / "index.d.ts", folder)


def build_native(folder: Path, target: str) -> None:
    processor, system = target.split("-")
    system_for_zig, name = SYSTEMS[system]
    exported = "__declspec(dllexport)" if system == "windows" else '__attribute__((visibility("default")))'
    own_name = {
        "linux": f"-Wl,-soname,{name}",
        "macos": f"-Wl,-install_name,@rpath/{name}",
        "windows": f"-Wl,--out-implib,{folder / 'pyramid.lib'}",
    }[system]
    compile_to(folder / name, f"{processor}-{system_for_zig}", "-O3", "-shared", f"-DPYRAMID_API={exported}", own_name)
    shutil.copy(HERE / "pyramid.h", folder)


def this_machine() -> str:
    processor = "aarch64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"
    return f"{processor}-{ {'win32': 'windows', 'darwin': 'macos'}.get(sys.platform, 'linux') }"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=("wasm", "native"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--target", choices=TARGETS, help="for native (default: this machine)")
    asked = parser.parse_args()
    if asked.target and asked.kind == "wasm":
        parser.error("--target is for native")
    if missing := [name for name in ("Cython", "ziglang") if not importlib.util.find_spec(name)]:
        parser.error(f"first run: pip install {' '.join(missing)}")
    package = asked.folder / "package.json"
    if asked.kind == "wasm" and package.exists() and '"pyramid-solitaire-solver"' not in package.read_text("utf-8"):
        parser.error(f"{package} is another package's: give an empty folder")
    if asked.folder.resolve() == HERE:
        parser.error("that is the folder of the sources: give an empty one")
    asked.folder.mkdir(parents=True, exist_ok=True)
    if asked.kind == "wasm":
        build_wasm(asked.folder)
    else:
        build_native(asked.folder, asked.target or this_machine())
    shutil.copy(ROOT / "LICENSE", asked.folder / "LICENSE.pyramid" if asked.kind == "native" else asked.folder)


if __name__ == "__main__":
    main()
