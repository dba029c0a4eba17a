"""Which blocks go on which slide. What does not fit is split further in the browser, which alone can measure it."""

from dataclasses import dataclass, field

from bs4 import Tag

from .cells import HEADINGS, Cell


@dataclass
class Slide:
    """What is there on arriving, then what each fragment adds."""

    is_subslide: bool = False
    parts: list[list[Tag]] = field(default_factory=lambda: [[]])
    notes: list[Tag] = field(default_factory=list)


def outline(cells: list[Cell]) -> list[Slide]:
    """Follow the slide metadata. Where no cell starts a slide, headings and rules do."""
    by_headings = not any(cell.slide_type in ("slide", "subslide") for cell in cells)
    slides = [Slide()]

    def start(is_subslide: bool) -> None:
        if any(slides[-1].parts):
            slides.append(Slide(is_subslide))
        else:  # Its cells showed nothing, say because the code is hidden.
            slides[-1].is_subslide &= is_subslide

    for cell in cells:
        if cell.slide_type == "notes":
            slides[-1].notes += cell.blocks
            continue
        if cell.slide_type in ("slide", "subslide"):
            start(cell.slide_type == "subslide")
        elif cell.slide_type == "fragment" and slides[-1].parts[-1]:
            slides[-1].parts.append([])
        for block in cell.blocks:
            if by_headings and cell.is_markdown and block.name in (*HEADINGS[:3], "hr"):
                # A heading straight under another stays with it.
                if any(earlier.name not in HEADINGS for part in slides[-1].parts for earlier in part):
                    start(block.name == "h3")
                elif block.name != "h3":
                    start(False)
                if block.name == "hr":
                    continue
            slides[-1].parts[-1].append(block)
    return [slide for slide in slides if any(slide.parts)]
