"""A board that was printed as text, read back into its cells."""

import re
from typing import Any

INNERMOST_LIST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
FEN = re.compile(r"((?:[1-8pnbrqkPNBRQK]{1,8}/){7}[1-8pnbrqkPNBRQK]{1,8})(?: [wb]\b.*)?")
NOUGHTS_AND_CROSSES = re.compile(r"[XOxo ]{1,9} ?|[XOxo._-]{9} ")
WORD = re.compile(r"""'[^']*'|"[^"]*"|\S+""")
INTEGER = re.compile(r"-?\d{1,18}")
NOTHING = ("null", "None", "undefined")
BLANKS = (None, "", " ", ".", "_", "-", "·", "*", 0, "0", "\0")  # The first of these that occurs is the empty cell.
CONNECT_FOUR = 6, 7  # Its rows and columns.


def cells_in(text: str) -> tuple[Any, ...]:
    """The rows of a printed board, each as a tuple of cells. If it shows no rows, the cells themselves."""
    if (fen := FEN.fullmatch(text.strip())) and "k" in text:
        text = re.sub(r"\d", lambda digit: "." * int(digit[0]), fen[1])
    if lists := INNERMOST_LIST.findall(text):
        rows = [_separated(each) for each in lists]
    else:
        rows = _rows(re.split(r"/|\r?\n", text.strip("\r\n")))
    return rows[0] if len(rows) == 1 else tuple(rows)


def _rows(lines: list[str]) -> list[tuple[Any, ...]]:
    """The cells in each line of a board that has no brackets."""
    if len(lines) > 1 and not lines[-1].strip() and _has_a_row_too_many(lines):
        lines = lines[:-1]
    if "," in lines[0]:
        rows = [_separated(line) for line in lines]
        has_last_comma = all(row[-1:] == ("",) and "" not in row[:-1] for row in rows) and len(rows[0]) not in (9, 42)
        return [row[:-1] for row in rows] if has_last_comma and len(rows[0]) != len(rows) else rows
    if len(lines) == 1 and NOUGHTS_AND_CROSSES.fullmatch(lines[0]):
        return [tuple(lines[0].ljust(9)[:9])]
    words = [_separated(line) for line in lines]
    if _has_spaces_between(lines, words):
        return words
    if len(lines) == 1:
        return [tuple(lines[0])]
    # A space may be an empty cell, and the spaces that end a line may have been trimmed or added to.
    usual = CONNECT_FOUR[1] if len(lines) == CONNECT_FOUR[0] else len(lines)
    if len(lines[0]) in (2 * usual - 1, 2 * usual) and not any(line[1::2].strip() for line in lines):
        return [tuple(line.ljust(2 * usual)[: 2 * usual : 2]) for line in lines]
    width = usual if len(lines[0]) == usual + 1 and lines[0].endswith(" ") else len(lines[0])
    return [tuple(line.rstrip().ljust(width)) for line in lines]


def _has_a_row_too_many(lines: list[str]) -> bool:
    """Whether an empty last line only follows a last "/", and is no row of spaces that were trimmed."""
    size = len(lines), len(lines[0])
    return len(lines[-1]) < len(lines[0]) and size not in ((3, 3), (3, 5), (3, 6), (8, 8), CONNECT_FOUR)


def _has_spaces_between(lines: list[str], words: list[tuple[Any, ...]]) -> bool:
    """Whether the spaces in these lines separate their `words`, and are not empty cells."""
    if len({*map(len, words)}) > 1 or len(words[0]) < 2:
        return False
    if len(lines) > 1:
        return len(words[0]) > 2
    is_numbers = all(type(word) is int for word in words[0])
    return len(lines[0]) not in (9, 42, 64) or (is_numbers and len(lines[0].split(" ")) == len(words[0]) > 4)


def _separated(row: str) -> tuple[Any, ...]:
    """The cells between a row's commas, or else between its spaces."""
    words = row.split(",") if "," in row else WORD.findall(row)
    return tuple(map(_cell, words))


def _cell(word: str) -> Any:
    word = word.strip().strip("'\"").strip()
    return int(word) if INTEGER.fullmatch(word) else None if word in NOTHING else word
