"""The key that an earlier run left where a new one is to go. Students may already have its questions."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ..core.files import as_text, content_of, kind_of, mark

_QUESTIONS = re.compile(r'"(?:homework|questions)":\s*"([0-9a-f]{16})"')
_SEED = re.compile(r'"seed":\s*([0-9]{1,100})')


def paper_key_mark(questions: str, seed: int | None) -> str:
    """The subject of a paper key's PDF: the generator mark, the fingerprint of the questions, and their seed."""
    return json.dumps({"kind": mark("paper key"), "questions": questions, "seed": seed})


class EarlierKey(NamedTuple):
    """The key to a homework or a worksheet, as found on disk. If there is no such file, `data` is empty."""

    file: Path
    data: bytes
    questions: str  # The fingerprint of its questions, or "".
    seed: int | None

    @classmethod
    def at(cls, file: Path) -> "EarlierKey":
        """The key in this file. Its fields are found by pattern, so that a damaged key can still be written again."""
        data = content_of(file)
        fields = data.partition(mark("paper key").encode())[2] if kind_of(data) == "paper key" else data
        text = as_text(fields[:1_000_000])
        questions, seed = _QUESTIONS.search(text), _SEED.search(text)
        return cls(file, data, questions[1] if questions else "", int(seed[1]) if seed else None)

    def name_of_copy(self) -> Path:
        """A name for a backup of this key, such as quiz-key-8dc1e4.pdf, that is free or already holds this very key."""
        label = self.questions or sha256(self.data).hexdigest()
        copy, number = self.file.with_stem(f"{self.file.stem}-{label[:6]}"), 1
        while copy.expanduser().exists() and copy.expanduser().read_bytes() != self.data:
            number += 1
            copy = self.file.with_stem(f"{self.file.stem}-{label[:6]}-{number}")
        return copy
