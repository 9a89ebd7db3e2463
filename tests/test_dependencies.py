"""What pyproject.toml asks for, against what the code uses. `scripts/lowest` runs this too."""

import ast
import sys
import tomllib
from importlib import import_module
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PACKAGES = [
    ROOT / path for path in PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
]
NEEDED = [Requirement(line) for line in PYPROJECT["project"]["dependencies"]]
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
OPTIONAL = [Requirement(line) for extra in EXTRAS.keys() - {"dev"} for line in EXTRAS[extra]]


def needed_on(sys_platform, platform_machine):
    facts = {"sys_platform": sys_platform, "platform_machine": platform_machine}
    return {r.name: r.specifier for r in NEEDED if not r.marker or r.marker.evaluate(facts)}


def test_every_dependency_has_a_lowest_version():
    assert [
        r.name for r in NEEDED + OPTIONAL if ">=" not in {s.operator for s in r.specifier}
    ] == []


def test_every_module_imports_and_what_it_imports_is_asked_for():
    used = set()
    for package in PACKAGES:
        for path in package.rglob("*.py"):
            if path.stem not in ("__init__", "__main__"):
                import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    used |= {alias.name.partition(".")[0] for alias in node.names}
                elif isinstance(node, ast.ImportFrom):
                    used.add(node.module.partition(".")[0])
    foreign = used - sys.stdlib_module_names - {package.name for package in PACKAGES}
    owners, asked = packages_distributions(), {canonicalize_name(r.name) for r in NEEDED + OPTIONAL}
    assert "zmq" in foreign
    assert {name for name in foreign if canonicalize_name(owners[name][0]) not in asked} == set()


def test_windows_needs_no_ssh_and_only_an_intel_mac_is_held_to_an_old_cryptography():
    assert not {"asyncssh", "cryptography"} & needed_on("win32", "AMD64").keys()
    assert "49.0.0" not in needed_on("darwin", "x86_64")["cryptography"]
    for system in (("darwin", "arm64"), ("linux", "x86_64")):
        assert {"asyncssh", "cryptography"} & needed_on(*system).keys() == {"asyncssh"}
