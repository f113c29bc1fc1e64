"""Telling a user's mistake from a bug."""

from wlcoref_allen.errors import InputError


def describe(error: Exception) -> str | None:
    """Return the line for a user's mistake, or `None` for a bug."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    if isinstance(error, InputError | OSError):
        return str(error)
    # Only now, because an AllenNLP that cannot be imported is reported this way too.
    from allennlp.common.checks import ConfigurationError
    from allennlp.common.util import SigTermReceived

    if isinstance(error, SigTermReceived):
        return "terminated"
    return str(error) if isinstance(error, ConfigurationError) else None
