"""How the `allennlp` command fails."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata

from wlcoref_allen.errors import InputError

logger = logging.getLogger(__name__)


def check_installation() -> None:
    """Refuse to run on a mixture of our files and those of the published AllenNLP."""
    for name in ("allennlp", "allennlp-models"):
        if any(metadata.distributions(name=name)):
            raise InputError(
                f"{name} is installed beside wlcoref-allen, and they overwrite each other's "
                f"files. Run `pip uninstall {name} wlcoref-allen`, then install wlcoref-allen again"
            )


@contextmanager
def reporting_errors() -> Iterator[None]:
    """End the process with one line for a user's mistake. A bug keeps its traceback."""
    try:
        yield
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        sys.exit(130)
    except Exception as error:
        message = _describe(error)
        if message is None or os.environ.get("ALLENNLP_DEBUG"):
            raise
        logger.info("Stopped by an error", exc_info=True)
        sys.exit("error: " + " ".join(message.splitlines()))


def _describe(error: Exception) -> str | None:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, InputError | OSError):
        return str(error)
    # Only now, because this module also reports an AllenNLP that cannot be imported.
    from allennlp.common.checks import ConfigurationError
    from allennlp.common.util import SigTermReceived

    if isinstance(error, SigTermReceived):
        return "terminated"
    return str(error) if isinstance(error, ConfigurationError) else None
