"""Games and solutions show themselves in a notebook, although they know nothing of drawing."""

from collections.abc import Callable

# Functions that give a thing's picture as HTML, or None if they have none. ttt_viz/__init__.py adds ours.
RENDERERS: list[Callable[[object], str | None]] = []


class ShowsItself:
    """A base for classes whose objects are shown as a picture when they are the last line of a cell."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        return next(filter(None, (render(self) for render in RENDERERS)), None)
