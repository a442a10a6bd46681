"""The compiled searches, built from cext/. Each loads on first use, so the games themselves work without them."""

import importlib
from typing import TYPE_CHECKING

from solver._errors import NotInstalledError

__all__ = ["any_table", "goldmine", "players", "pyramid"]

if TYPE_CHECKING:
    from solver._ext import any_table, goldmine, players, pyramid
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(name)
        try:
            return importlib.import_module(f"{__name__}.{name}")
        except ModuleNotFoundError as error:
            raise NotInstalledError(
                "the compiled search is not built: run `pip install -e .` in the checkout, which needs a C compiler"
            ) from error
        except ImportError as error:
            raise NotInstalledError(
                f"the compiled search cannot be loaded: {error}. It runs in threads and in processes, but in only one "
                "interpreter of each process"
            ) from error
