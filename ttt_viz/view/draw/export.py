"""Scenes as the content of a file."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from numbers import Integral
from operator import itemgetter
from typing import Any

from ...core.errors import InCode, InputError, Option, warn, warn_unused
from ...core.limits import MAX_PIXELS_ACROSS, LimitError
from ...core.progress import Progress
from ...core.text import brief
from .explanation import Paragraph, as_scene
from .pages import MAX_PER_PAGE, handout
from .presentation import DEFAULT_PRESENTATION, Presentation
from .scene import Scene, stacked
from .stills import Stills
from .svg import to_svg
from .theme import Theme
from .tikz import to_tikz

MAX_FRAMES = 600
SLIDE = 960, 450  # The shape of the room for a picture on a slide.
IN_PIXELS = (".png", ".gif")
CAN_BE_TRANSPARENT = (".png", ".svg", ".pdf", ".tex")


@dataclass(frozen=True)
class Paper:
    """What scenes are drawn on. A size in pixels that is not given follows from the other."""

    suffix: str
    theme: Theme
    width: int | None = None
    height: int | None = None
    transparent: bool = False
    subject: str | None = None  # For the properties of a PDF.
    per_page: int | None = None  # How many steps a PDF has on each page, if it is to be printed,
    size: str | None = None  # and on which paper, if not on "a4".

    def __post_init__(self) -> None:
        for name in ("width", "height"):
            pixels: Any = getattr(self, name)
            if pixels is not None and not (hasattr(pixels, "__index__") and 16 <= pixels <= MAX_PIXELS_ACROSS):
                raise ValueError(f"{name} must be 16 to {MAX_PIXELS_ACROSS:,} pixels, not {brief(pixels)}.")
        if self.transparent not in (True, False):
            raise ValueError(f"transparent must be True or False, not {brief(self.transparent)}.")
        if self.per_page is not None:
            if isinstance(self.per_page, bool) or not isinstance(self.per_page, Integral):
                raise ValueError(f"per_page must be a whole number, such as 6, not {brief(self.per_page)}.")
            if not 1 <= self.per_page <= MAX_PER_PAGE:
                raise InputError(f"a page holds 1 to {MAX_PER_PAGE} steps.", Option("per_page", value=6))
        if self.suffix != ".pdf" and (self.per_page or self.size):
            raise InputError("only a .pdf file has pages.", Option("per_page" if self.per_page else "paper", "omit"))
        warn_unused(
            f"in a {self.suffix} file",
            width=self.suffix not in IN_PIXELS and self.width,
            height=self.suffix not in IN_PIXELS and self.height,
            transparent=self.suffix not in CAN_BE_TRANSPARENT and self.transparent,
        )


def render(
    stills: Stills,
    steps: Iterable[Any],
    paper: Paper,
    captioned: bool,
    overlays: bool,
    presentation: Presentation = DEFAULT_PRESENTATION,
) -> str | bytes:
    """A file that shows these steps. With `overlays`, a .tex file is for Beamer.

    Each step is under the presentation's headline. Its explanation is there too, or has the first of several pages.
    """
    chosen = list(islice(steps, MAX_FRAMES + 1))
    if not chosen:
        raise ValueError("steps is empty. Pass at least one step.")
    if len(chosen) > MAX_FRAMES:
        remedies = InCode("choose some with steps=range(...)"), Option("steps", value="key"), Option("plies", "lower")
        raise LimitError(f"that would be more than {MAX_FRAMES} pictures.", *remedies)
    writes_own_captions = paper.suffix == ".pptx" or paper.per_page  # In a size that does not depend on the picture's.
    scenes = [stills.scene(step, captioned and not writes_own_captions) for step in chosen]
    if not captioned:
        scenes = [replace(scene, captions=()) for scene in scenes]
    headline, explanation = presentation.headline, presentation.explanation
    has_pages = paper.per_page or paper.suffix == ".pptx" or (len(scenes) > 1 and paper.suffix != ".gif")
    if paper.per_page:
        scenes = handout(scenes, chosen, paper.per_page, paper.size or "a4", headline)
    elif headline:
        scenes = [_under(headline, () if has_pages else explanation, scene) for scene in scenes]
    scenes = _on_equal_paper(scenes)
    if explanation and has_pages:
        scenes.insert(0, _first_page(headline, explanation, scenes[0], paper))
    return encode(scenes, paper, overlays and not paper.per_page)


def _under(headline: str, explanation: Sequence[Paragraph], scene: Scene) -> Scene:
    """The scene, under a report's words."""
    width = max(scene.width, 640 if explanation else 520)
    words = as_scene(headline, explanation, width, max(15, width / 60))
    whole = stacked(words, scene)
    description = f"{words.description} {scene.description}"
    return replace(scene, width=whole.width, height=whole.height, shapes=whole.shapes, description=description)


def _first_page(headline: str, explanation: Sequence[Paragraph], like: Scene, paper: Paper) -> Scene:
    """A report's words, as large as fits on a page `like` this one."""
    width, height = SLIDE if paper.suffix == ".pptx" else (like.width, like.height)
    margin = 0.04 * width
    room = width - 2 * margin, height - 2 * margin
    # The longer its lines are, the smaller the writing gets and the less height it takes.
    drafts = [as_scene(headline, explanation, line_length, size=15) for line_length in range(700, 2_000, 100)]
    scale, words = max(((min(room[0] / d.width, room[1] / d.height), d) for d in drafts), key=itemgetter(0))
    shapes = [shape.placed(margin, margin, scale) for shape in words.shapes]
    return Scene(width, height, shapes, words.description, like.style)


def encode(scenes: list[Scene], paper: Paper, overlays: bool = False) -> str | bytes:
    """Scenes of one size, in the paper's format."""
    font, theme = scenes[0].style.font, paper.theme
    if paper.suffix == ".svg":
        return to_svg(scenes[0], theme, paper.transparent)
    if paper.suffix == ".tex":
        warn_unused("in a .tex file, which takes its document's sans-serif font", font=font)
        return to_tikz(scenes, theme, overlays, paper.transparent)
    from . import fonts, raster  # Importing matplotlib takes most of a second.

    for font in dict.fromkeys(scene.style.font for scene in scenes):
        if font and not fonts.is_installed(font):
            warn(f"the font {font!r} was not found, so the pictures are in {fonts.OWN}.")
    if paper.suffix == ".png":
        (scene,), scale = _in_pixels(scenes, paper, 2)
        return raster.to_png(scene, theme, scale, paper.transparent)
    with Progress("Drawing", "steps", len(scenes)) as progress:
        if paper.suffix == ".pdf":
            return raster.to_pdf(scenes, theme, paper.transparent, progress.reach, paper.subject)
        if paper.suffix == ".gif":
            scenes, scale = _in_pixels(scenes, paper, min(1.5, 1280 / scenes[0].width))
            return raster.to_gif(scenes, theme, scale, progress.reach)
        from .powerpoint import to_pptx

        return to_pptx(scenes, theme, progress.reach)


def _in_pixels(scenes: list[Scene], paper: Paper, usual: float) -> tuple[list[Scene], float]:
    """The scenes, in the middle of paper of the shape that was asked for; and the pixels for each of their units."""
    width, height = scenes[0].width, scenes[0].height
    scales = [pixels / units for pixels, units in ((paper.width, width), (paper.height, height)) if pixels]
    if not scales:
        return scenes, usual
    scale = min(scales)
    across, down = paper.width or round(width * scale) or 1, paper.height or round(height * scale) or 1
    if max(across, down) > MAX_PIXELS_ACROSS:
        raise LimitError(f"that would be {across:,} by {down:,} pixels. A side may have {MAX_PIXELS_ACROSS:,}.")
    x, y = (across / scale - width) / 2, (down / scale - height) / 2
    return [
        replace(scene, width=across / scale, height=down / scale, shapes=[shape.placed(x, y) for shape in scene.shapes])
        for scene in scenes
    ], scale


def _on_equal_paper(scenes: list[Scene]) -> list[Scene]:
    """The scenes, brought to one size. Captions and iterations differ in size, but pages and frames must not."""
    width = max(scene.width for scene in scenes)
    scenes = [scene if scene.width == width else scene.scaled(width / scene.width) for scene in scenes]
    height = max(scene.height for scene in scenes)
    return [replace(scene, width=width, height=height) for scene in scenes]
