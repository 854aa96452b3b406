"""The warning for an input that could be meant another way."""


class DoubtWarning(UserWarning):
    """The input could be meant another way. The message names the keyword that settles it.

    With `strict=True`, ValueError is raised instead.
    """

    kind: str
    """A stable name for the doubt, such as "corners"."""

    def __init__(self, message: str = "", kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind


DoubtWarning.__module__ = "minhp"
