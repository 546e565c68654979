"""The rules of docs/architecture.md."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCE = {
    file.relative_to(ROOT).as_posix(): ast.parse(file.read_text("utf-8"))
    for package in ("trlda", "consumer")
    for file in sorted(ROOT.glob(f"{package}/**/*.py"))
}
LIBRARY = (
    "errors post summary settings files stopwatch arrays lang text formats inputs corpus keybigrams claims "
    "methods summarizer timeline __init__ evaluation context"
)
SERVICE = (
    "__init__ settings trends records schemas http_server monitoring display windows summaries stream batch "
    "dashboard kafka service cli"
)
ORDER = [f"trlda.{name}" for name in LIBRARY.split()] + [f"consumer.{name}" for name in SERVICE.split()]


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package + alias.name for alias in node.names)


def rank(name):
    """The place in ORDER of the part that a dotted name belongs to."""
    package, part, *_ = *name.split("."), ""
    return ORDER.index(f"{package}.{part}" if f"{package}.{part}" in ORDER else f"{package}.__init__")


def test_every_part_has_its_place():
    assert {".".join(file.removesuffix(".py").split("/")[:2]) for file in SOURCE} == set(ORDER)


def test_a_part_imports_only_those_before_it():
    backwards = [
        (file, name)
        for file, tree in SOURCE.items()
        for name in imports(tree)
        if name.split(".")[0] in ("trlda", "consumer")
        and rank(name) > rank(file.removesuffix(".py").replace("/", "."))
    ]
    assert not backwards


@pytest.mark.parametrize(
    ("library", "allowed"),
    [
        ("kafka", ("consumer/kafka/",)),
        ("prometheus_client", ("consumer/monitoring/", "consumer/service.py")),
        ("cyclopts", ("consumer/cli/",)),
    ],
)
def test_a_library_stays_in_its_package(library, allowed):
    found = [file for file, tree in SOURCE.items() if any(n.split(".")[0] == library for n in imports(tree))]
    assert found
    assert not [file for file in found if not file.startswith(allowed)]


def test_a_class_name_means_one_thing():
    classes = (node for tree in SOURCE.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert not [name for name, uses in Counter(node.name for node in classes).items() if uses > 1]


def test_only_the_language_files_name_a_language():
    """A default, such as `language="en"`, is no comparison, and may stand anywhere."""
    codes = {
        Path(file).stem for file in SOURCE if file.startswith("trlda/lang/") and len(Path(file).stem) == 2
    }
    assert {"en", "zh"} <= codes

    def compared(node):
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            return [item for side in sides for item in getattr(side, "elts", [side])]
        if isinstance(node, ast.MatchValue):
            return [node.value]
        return node.keys if isinstance(node, ast.Dict) else []

    found = [
        f"{file}:{item.lineno}"
        for file, tree in SOURCE.items()
        if not file.startswith("trlda/lang/")
        for node in ast.walk(tree)
        for item in compared(node)
        if isinstance(item, ast.Constant) and item.value in codes
    ]
    assert not found


@pytest.mark.parametrize(
    "module", ["trlda", "consumer.cli.app", "consumer.cli.commands.tail", "consumer.cli.commands.run"]
)
def test_nothing_heavy_is_imported_early(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "numba", "scipy", "gensim", "jieba", "rjieba", "networkx"} & set(loaded.split())
