"""Coreference resolution on AllenNLP. Importing this module imports nothing heavy."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wlcoref_allen.api import load
    from wlcoref_allen.errors import InputError
    from wlcoref_allen.rendering.page import view

__all__ = ["InputError", "load", "view"]
__version__ = "0.1.0"


def __getattr__(name: str) -> Any:
    if name == "load":
        from wlcoref_allen.api import load

        return load
    if name == "InputError":
        from wlcoref_allen.errors import InputError

        return InputError
    if name == "view":
        from wlcoref_allen.rendering.page import view

        return view
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
