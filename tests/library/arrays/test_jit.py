import importlib.util
import sys

import pytest

MODULE = "from trlda.arrays.jit import compiled\n\n@compiled\ndef double(x):\n    return 2 * x\n"


def imported_afresh(path):
    spec = importlib.util.spec_from_file_location("doubling", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbc", 0), ("nbi", 40), ("nbc", 40)])
def test_a_damaged_cache_file_is_compiled_again_and_replaced(tmp_path, monkeypatch, suffix, kept):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    source = tmp_path / "doubling.py"
    source.write_text(MODULE)

    def cache_hits():
        module = imported_afresh(source)
        monkeypatch.setitem(sys.modules, "doubling", module)
        assert module.double(21) == 42
        return module.double.stats.cache_hits.total()

    assert cache_hits() == 0
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(file.read_bytes()[:kept])
    assert [cache_hits(), cache_hits()] == [0, 1]
