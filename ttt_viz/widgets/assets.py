"""The script and the styles of `play` and `explore`."""

from pathlib import Path

from ..player.assets import HERE, script, style

WIDGETS = Path(__file__).parent


def module(name: str) -> str:
    """The ES module that anywidget loads."""
    return f"export default {script(WIDGETS / 'js' / f'{name}.js')};"


def sheet(name: str) -> str:
    """The CSS of the widget with this name."""
    return style(HERE / "css/base.css", WIDGETS / "css/fields.css", WIDGETS / "css" / f"{name}.css")
