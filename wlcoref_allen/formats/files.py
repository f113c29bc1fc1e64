"""Reading and writing UTF-8 text files, with failures reported as `InputError`."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from wlcoref_allen.errors import InputError

StrPath = str | os.PathLike[str]
Line = tuple[str, str]

_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr|fd/\d+)")
# A null, which UTF-16 is full of, or a byte that could not be decoded.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_NOT_UTF_8 = "the file is not UTF-8 text; save it as UTF-8"


def read_lines(path: StrPath, check: bool = True) -> Iterator[Line]:
    """Yield each line's place, as `path:number`, and its text without the line break."""
    try:
        # A strict decoder would fail a whole buffer ahead, before the good lines are out.
        with _open(path) as stream:
            for number, line in enumerate(stream, start=1):
                where = f"{path}:{number}"
                if check:
                    check_utf8(line, where)
                yield where, line.removesuffix("\n")
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}", str(path)) from error


def check_utf8(line: str, where: str) -> None:
    try:
        line.encode()
    except UnicodeEncodeError:
        raise InputError(_NOT_UTF_8, where) from None


def read_text(path: StrPath, limit: int) -> str:
    """Return a file of at most `limit` characters, with its own line breaks."""
    with _open(path, newline="") as stream:
        text = stream.read(limit + 1)
    if fault := _NOT_TEXT.search(text):
        line = text.count("\n", 0, fault.start()) + 1
        null = "the file has a null character, so it is binary or UTF-16; save it as UTF-8 text"
        raise InputError(null if fault[0] == "\0" else _NOT_UTF_8, f"{path}:{line}")
    if len(text) > limit:
        raise InputError(f"the text is over the limit of {limit:,} characters. Split it", str(path))
    return text


def _open(path: StrPath, newline: str | None = None) -> TextIO:
    # Standard input may be a socket, which cannot be opened by its name.
    source = 0 if str(path) == "/dev/stdin" else path
    return open(
        source, encoding="utf-8-sig", errors="surrogateescape", newline=newline, closefd=source != 0
    )


def refuse_overwriting(inputs: Iterable[Path], *outputs: StrPath | None) -> None:
    """No output, nor its partial file, may be or hold an input or another output."""
    taken = {path.resolve() for path in inputs} if any(outputs) else set()
    for output in filter(None, outputs):
        own = {Path(output).resolve(), Path(f"{Path(output).resolve()}.partial")}
        if any(not own.isdisjoint((path, *path.parents)) for path in taken):
            raise InputError("this command also uses that file. Name another output", str(output))
        taken |= own


def is_special(path: Path) -> bool:
    """Whether something is there that a new file must not replace."""
    # Standard output may be a file that the shell appends to.
    return bool(_DESCRIPTOR.fullmatch(str(path))) or (path.exists() and not path.is_file())


@contextmanager
def atomic_output(path: StrPath) -> Iterator[TextIO]:
    """
    Give a UTF-8 stream on `PATH.partial`, which becomes `PATH` when the block ends well.

    After a failure the partial file stays, and `PATH` is as it was. Missing folders are created.
    A device or pipe, such as `/dev/stdout`, cannot be replaced and is written directly.
    """
    target = Path(path)
    if target.is_dir():
        raise InputError("this is a folder; name a file to write", str(path))
    is_device = is_special(target)
    if target.is_symlink() and not is_device:
        target = Path(os.path.realpath(target))
    partial = target if is_device else target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        stream = partial.open("a" if is_device else "w", encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror}", str(path)) from error
    with stream:
        yield stream
    if not is_device:
        partial.replace(target)
