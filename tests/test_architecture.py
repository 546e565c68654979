"""The import rules of docs/architecture.md."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def importers(target):
    """The source files that import a module, or anything below it."""
    found = set()
    for file in [*ROOT.glob("trlda/**/*.py"), *ROOT.glob("consumer/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                if any(f"{package}{alias.name}.".startswith(f"{target}.") for alias in node.names):
                    found.add(file.relative_to(ROOT).as_posix())
    return found


@pytest.mark.parametrize(
    ("target", "allowed"),
    [
        ("consumer", ("consumer/",)),
        ("kafka", ("consumer/kafka/",)),
        ("prometheus_client", ("consumer/metrics.py", "consumer/health.py", "consumer/assembly.py")),
        ("cyclopts", ("consumer/cli/",)),
        ("consumer.cli", ("consumer/cli/",)),
        (
            "consumer.kafka",
            ("consumer/kafka/", "consumer/cli/", "consumer/assembly.py", "consumer/rehearsal.py"),
        ),
        ("consumer.dashboard", ("consumer/dashboard/", "consumer/cli/")),
    ],
)
def test_imports_point_one_way(target, allowed):
    found = importers(target)
    assert found
    assert not [file for file in found if not file.startswith(allowed)]


@pytest.mark.parametrize(
    "module", ["trlda", "consumer.cli.app", "consumer.cli.commands.tail", "consumer.cli.commands.run"]
)
def test_nothing_heavy_is_imported_early(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "numba", "scipy", "gensim", "jieba", "rjieba", "networkx"} & set(loaded.split())
