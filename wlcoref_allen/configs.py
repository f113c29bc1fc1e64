"""Where the bundled training configs are."""

from os import PathLike
from pathlib import Path

from wlcoref_allen.errors import InputError

_PACKAGE = Path(__file__).absolute().parent

# A config is known both as `open/x.jsonnet` and as `training_configs/open/x.jsonnet`.
IMPORT_PATH = [str(_PACKAGE / "training_configs"), str(_PACKAGE)]


def find_config(name: str | PathLike[str]) -> Path:
    """Return the user's file of that name if there is one, and else the bundled config."""
    for path in (Path(name).expanduser(), *(Path(root, name) for root in IMPORT_PATH)):
        if path.is_file():
            return path
    raise InputError(
        "no such config. Give a file, or a bundled one such as demo.jsonnet or "
        "open/word_level.jsonnet",
        str(name),
    )
