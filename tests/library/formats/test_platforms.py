"""A platform is one module, which the other readers know only through the table."""

import ast
from pathlib import Path

import pytest

import trlda.formats
from trlda.formats.platforms import PLATFORMS

FOLDER = Path(trlda.formats.__file__).parent


def test_every_platform_module_is_in_the_table():
    modules = {
        file.stem for file in FOLDER.glob("platforms/*.py") if "\nPLATFORM = " in file.read_text("utf-8")
    }
    assert modules == set(PLATFORMS)


@pytest.mark.parametrize("source", PLATFORMS)
def test_no_other_reader_imports_or_names_a_platform(source):
    def names_it(node):
        if isinstance(node, ast.ImportFrom):
            return source in (node.module.rpartition(".")[2], *(alias.name for alias in node.names))
        return isinstance(node, ast.Constant) and node.value == source

    found = {
        file.relative_to(FOLDER).as_posix()
        for file in FOLDER.rglob("*.py")
        if any(map(names_it, ast.walk(ast.parse(file.read_text("utf-8")))))
    }
    assert found == {"platforms/__init__.py", f"platforms/{source}.py"}
