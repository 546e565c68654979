"""Compiles the few loops that NumPy cannot express."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """Compile on first use, and keep the machine code for later processes.

    numba stores it in `NUMBA_CACHE_DIR`, beside the module, or in the user's cache folder: the first of
    them that is writable. There is no fast-math and no BLAS, so results do not depend on the processor.
    """
    try:
        return cast(Function, njit(cache=True, nogil=True, error_model="numpy")(function))
    except RuntimeError:  # None of them is.
        return cast(Function, njit(nogil=True, error_model="numpy")(function))
