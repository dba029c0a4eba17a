"""Submissions written from the manual's description of the format, with no code of the product's."""

import json
import textwrap
from base64 import b64encode
from zlib import crc32

import ttt_viz as tv


def variant_for(key, student):
    return crc32(f"{crc32(student.encode())} {key['homework']}".encode()) % len(key["variants"]) + 1


def solved(question):
    """The answers to one question of a key on plain alpha-beta, read off a search."""
    tree = tv.Tree(question["tree"])
    trace, vertex = tv.alphabeta(tree), {path: n for n, (path, _) in enumerate(tree.walk())}
    answers = {f"edge {vertex[path]}": "pruned" for path in trace.pruned} | {"move 0": str(vertex[(trace.move,)])}
    for node in (node for node in trace.nodes if node.kind != "terminal"):
        parts = {"value": node.value} | ({"alpha": node.alpha, "beta": node.beta} if question["windows"] else {})
        answers |= {f"{part} {vertex[node.path]}": str(number) for part, number in parts.items()}
    return answers


def submission(key, student, answers=None, version=1, **changes):
    """By default, with every answer right."""
    variant = changes.get("variant", variant_for(key, student))
    answers = list(map(solved, key["variants"][variant - 1])) if answers is None else answers
    data = {"homework": key["homework"], "id": student, "variant": variant, "saved": "2027-01-15T10:00:00.000Z"}
    body = b64encode(json.dumps(data | {"answers": answers} | changes).encode()).decode()
    lines = [f"BEGIN TTTVIZ ANSWERS {version} {crc32(body.encode()):08x}", *textwrap.wrap(body, 60)]
    return "\n".join([*lines, "END TTTVIZ ANSWERS", ""])
