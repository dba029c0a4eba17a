"""The lessons that ship with the package."""

from pathlib import Path

from ..core.files import write_atomically


def lessons() -> list[Path]:
    """The notebooks, in the order of the course. A wheel holds them inside the package, a checkout beside it."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy into `folder` the lessons that it lacks. Return those that it has in another form, which are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    for lesson in lessons():
        copy = folder / lesson.name
        if not (copy.exists() or copy.is_symlink()):
            write_atomically(copy, lesson.read_bytes())
        elif not copy.is_file() or copy.read_bytes() != lesson.read_bytes():
            kept.append(copy)
    return kept
