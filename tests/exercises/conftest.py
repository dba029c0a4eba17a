"""A stand-in for the PDF writer, which takes half a second to embed its fonts."""

import pytest

from ttt_viz.exercises import worksheet


@pytest.fixture
def plain_paper(monkeypatch):
    """Worksheets are written as their subject and their words, between the first and the last line of a PDF."""

    def encode(scenes, paper):
        words = " ".join(shape.text for scene in scenes for shape in scene.shapes if shape.text)
        return f"%PDF\n{paper.subject or ''}\n{words}\n%%EOF\n".encode()

    monkeypatch.setattr(worksheet, "encode", encode)
