"""Games and solutions show themselves in a notebook, although they know nothing of drawing."""

from importlib import import_module


class ShowsItself:
    """As the last line of a cell, it is a picture."""

    __slots__ = ()

    def _repr_html_(self) -> str | None:
        # By name, since drawing is a layer above this one, and is slow to import.
        html: str | None = import_module("ttt_viz.results.displays").as_html(self)
        return html
