"""pyproject.toml names all that we import, and bounds what we reach into."""

import ast
import re
import sys
import tomllib
from functools import cache
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.harness.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
TOOLS = ("bench", "examples", "tests")
# tests/contract generates a client of that name.
OURS = {package.rpartition("/")[2] for package in PACKAGES} | {*TOOLS, "generated"}
RUNTIME = {each.name: each for each in map(Requirement, PROJECT["project"]["dependencies"])}
DEV = {Requirement(each).name for each in PROJECT["dependency-groups"]["dev"]}
# We override their methods, or use names that they do not document.
REACHED_INTO = (
    "apispec",
    "dash",
    "dash-ag-grid",
    "flask-smorest",
    "gunicorn",
    "redis",
    "rq",
    "webargs",
)

providers = cache(packages_distributions)


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def undeclared(folders, declared):
    """Each such module, with a file that imports it."""
    found = {
        module: path
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        if "node_modules" not in path.parts
        for module in imports(path)
        if module not in sys.stdlib_module_names and module not in OURS
    }
    return {
        module: path
        for module, path in found.items()
        if declared.isdisjoint(map(canonicalize_name, providers().get(module, ())))
    }


def test_all_that_the_product_imports_is_a_dependency():
    assert undeclared(PACKAGES, {*RUNTIME}) == {}


def test_all_that_the_tests_and_tools_import_is_declared():
    assert undeclared(TOOLS, {*RUNTIME, *DEV}) == {}


@pytest.mark.parametrize("name", REACHED_INTO)
def test_a_library_whose_internals_we_use_has_an_upper_bound(name):
    assert "<" in {bound.operator for bound in RUNTIME[name].specifier}


@pytest.mark.parametrize("lock", ["requirements.lock", "requirements-dev.lock"])
def test_a_lock_file_pins_each_dependency_within_its_bounds_and_names_no_registry(lock):
    text = (ROOT / lock).read_text()
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))
    assert [name for name, each in RUNTIME.items() if pins[name] not in each.specifier] == []
    assert "://" not in text
