"""
The files that a part needs besides its weights, such as a tokenizer, and the fence around them.

While a model is built for training, a part copies them to `destination(name)`, and they go into
the archive. While one is loaded, the part finds them at `stored(name)` and may read nothing else.
"""

import hashlib
import shutil
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from os import PathLike
from pathlib import Path

from wlcoref_allen.errors import InputError

FORMAT_VERSION = 1
FOLDER = "assets"

_collecting: ContextVar[Path | None] = ContextVar("collecting", default=None)
_loading: ContextVar[Path | None] = ContextVar("loading", default=None)
_parent: ContextVar[Path | None] = ContextVar("parent", default=None)


def stored(name: str) -> Path | None:
    """Return the loading archive's folder for `name`, or else the parent's, or else `None`."""
    archive = _loading.get()
    if archive is None:
        inherited = (folder := parent()) and _folder_for(name, folder)
        return inherited if inherited and inherited.is_dir() else None
    folder = _folder_for(name, archive)
    if not folder.is_dir():
        refuse_outside(name)
    return folder


def destination(name: str) -> Path | None:
    """Return the folder to copy the files of `name` to, or `None` when no archive is planned."""
    run = _collecting.get()
    if run is None or _loading.get() is not None or stored(name):
        return None
    folder = _folder_for(name, run)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def collecting(run: str | PathLike[str] | None) -> AbstractContextManager[None]:
    """Have the parts that are built in this block copy their files into a training folder."""
    return _setting(_collecting, run)


def loading(archive: str | PathLike[str]) -> AbstractContextManager[None]:
    """Confine the parts that are built in this block to an unpacked archive."""
    _take_over(archive)
    return _setting(_loading, archive)


def inheriting(archive: Path | None) -> AbstractContextManager[None]:
    """Have the parts that are built in this block prefer the files of an unpacked archive."""
    if archive is not None:
        _take_over(archive)
    return _setting(_parent, archive)


def is_loading() -> bool:
    return _loading.get() is not None


def parent() -> Path | None:
    return _parent.get()


def check_path(path: str) -> None:
    """Refuse a path or address outside the archive that is loading, if one is."""
    archive = _loading.get()
    if archive is not None and not Path(path).resolve().is_relative_to(archive):
        refuse_outside(path)


def refuse_outside(name: str) -> None:
    """Refuse something that no archive can hold, if one is loading."""
    if _loading.get() is not None:
        raise InputError(f"refused: its config names '{name}', which is not inside it")


def check_import(name: str, kind: type) -> None:
    """Let an archive name a class by its dotted path only if it is a `kind`, imported already."""
    module, _, attribute = name.rpartition(".")
    found = getattr(sys.modules.get(module), "__dict__", {}).get(attribute)
    if _loading.get() is not None and not (isinstance(found, type) and issubclass(found, kind)):
        raise InputError(
            f"refused: its config names '{name}', which is no {kind.__name__} that is imported. "
            "If that is your own code, name its package with --include-package"
        )


def _take_over(archive: str | PathLike[str]) -> None:
    """A model that is trained on from an archive needs the same files."""
    if (run := _collecting.get()) is None:
        return
    for path in Path(archive, FOLDER).rglob("*"):
        if path.is_file():
            # Not copytree, which would hand on the modes of a read-only installation.
            copy = run / path.relative_to(archive)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def _folder_for(name: str, root: Path) -> Path:
    # The name may be a path or an address, so it cannot be the folder's name itself.
    return root / FOLDER / hashlib.sha256(str(name).encode(errors="replace")).hexdigest()[:16]


@contextmanager
def _setting(
    variable: ContextVar[Path | None], folder: str | PathLike[str] | None
) -> Iterator[None]:
    token = variable.set(None if folder is None else Path(folder).resolve())
    try:
        yield
    finally:
        variable.reset(token)
