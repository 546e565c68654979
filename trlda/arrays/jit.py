"""Compiles the few loops that NumPy cannot express."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., object])


_NumbaCache: Any = FunctionCache  # It has no type annotations.


class _Cache(_NumbaCache):  # type: ignore[misc]
    """numba's cache, except that a damaged file or a full disk costs only a compilation.

    A power cut can leave its files empty, and unpickling damaged bytes may raise anything.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the machine code for later processes.

    numba stores it in `NUMBA_CACHE_DIR`, beside the module, or in the user's cache folder: the first of
    them that is writable. There is no fast-math and no BLAS, so results do not depend on the processor.
    """
    dispatcher: Any = njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # None of them is.
        dispatcher._cache = _Cache(function)  # As `cache=True` does, which cannot be given a class.
    return cast(Function, dispatcher)
