"""The error for mistakes that the user can mend."""


class InputError(ValueError):
    """
    A file, path or value cannot be used. The message is one line that says why.

    # Parameters

    message : `str`
        The cause and, where there is one, the remedy.
    where : `str`, optional
        The place, as `path`, `path:line` or `path:line (document NAME)`.
    """

    def __init__(self, message: str, where: str = "") -> None:
        super().__init__(f"{where}: {message}" if where else message)
        self.message = message
        self.where = where
