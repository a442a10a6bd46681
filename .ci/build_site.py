"""The part of .ci/site that puts the files together: build_site.py FOLDER EMSCRIPTEN PYODIDE."""

import hashlib
import json
import re
import runpy
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))
from solver.web._wsgi import page_files  # noqa: E402

OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
SUFFIX = "cpython-313-wasm32-emscripten.so"
HAVE_32_BITS = "SIZEOF_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)"


def headers_for_32_bits(emscripten: Path, folder: Path) -> Path:
    headers = Path(shutil.copytree(emscripten / "include" / "python3.13", folder / "include"))
    config = re.sub(f"(?m)^(#define (?:{HAVE_32_BITS})) 8$", r"\1 4", (headers / "pyconfig.h").read_text())
    (headers / "pyconfig.h").write_text(re.sub("(?m)^#define HAVE_GCC_ASM.*", "", config))
    return headers


def compiled(name: str, headers: Path, folder: Path) -> Path:
    translated, module = folder / f"{name}.c", folder / f"{name}.{SUFFIX}"
    translation = runpy.run_path(str(ROOT / "cext" / "translation.py"))
    translation["translate"](ROOT / "cext" / name / "module.pyx", f"solver._ext.{name}", translated)
    flags = ["-fPIC", "-fwrapv", "-ffp-contract=off", "-DNDEBUG", f"-I{headers}", f"-I{ROOT / 'cext'}"]
    subprocess.run(["emcc", "-O3", *flags, "-c", translated, "-o", f"{translated}.o"], check=True)
    # To link at a higher level would call a wasm-opt that is too old for this Emscripten.
    as_a_module = ["-sSIDE_MODULE=2", "-sWASM_BIGINT", f"-sEXPORTED_FUNCTIONS=_PyInit_{name}"]
    subprocess.run(["emcc", "-O1", *as_a_module, f"{translated}.o", "-o", module], check=True)
    return module


def write_the_package(path: Path, emscripten: Path) -> None:
    names = [each.parent.name for each in (ROOT / "cext").glob("*/module.pyx")]
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        headers = headers_for_32_bits(emscripten, Path(scratch))
        with ThreadPoolExecutor() as pool:
            for module in pool.map(lambda name: compiled(name, headers, Path(scratch)), names):
                package.write(module, f"solver/_ext/{module.name}")
        for source in sorted([*ROOT.glob("solver/**/*.py"), *ROOT.glob("solver/pyramid/**/*.html")]):
            package.write(source, source.relative_to(ROOT))


def write_the_site(site: Path, emscripten: Path, pyodide: Path) -> None:
    (site / "pyodide").mkdir(parents=True, exist_ok=True)
    write_the_package(site / "solver.zip", emscripten)
    files = page_files() | {f"pyodide/{name}": (pyodide / name).read_bytes() for name in OF_PYODIDE}
    files["setup.json"] = json.dumps(json.loads(files["setup.json"]) | {"is_static": True}).encode()
    files["solver.zip"] = (site / "solver.zip").read_bytes()
    offline = files.pop("offline.js").decode()
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    offline = offline.replace('VERSION = ""', f'VERSION = "{version}"')
    files["offline.js"] = offline.replace("FILES = []", f"FILES = {json.dumps(['./', *files])}").encode()
    for name, content in files.items():
        (site / name).write_bytes(content)


if __name__ == "__main__":
    write_the_site(*map(Path, sys.argv[1:]))
