// Runs the tests on a site's own Python and package: node pytest_in_pyodide.mjs SITE PYTEST_FOLDER ARGUMENTS...

import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [site, pytest, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(site, "pyodide/pyodide.mjs")).href);
const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(readFileSync(join(site, "solver.zip"))), "zip");

// A copy of the project with no solver/, so that the tests import the site's.
const project = mkdtempSync(join(tmpdir(), "project-"));
for (const name of ["tests", "benches", "docs", "README.md", "pyproject.toml"]) {
  cpSync(name, join(project, name), { recursive: true });
}
pyodide.mountNodeFS("/project", project);
pyodide.mountNodeFS("/pytest", pytest);
process.exitCode = pyodide.runPython(`
import os, sys
sys.path[:0] = [os.getcwd(), "/pytest"]
os.chdir("/project")
import pytest
int(pytest.main(${JSON.stringify(words)}))`);
rmSync(project, { recursive: true });
