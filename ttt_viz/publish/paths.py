"""Keep the lecturer's machine off a page. /home/ada/course/tree.png becomes …/tree.png."""

import os
import re
from collections.abc import Mapping
from typing import Any

_FOLDER = r"(?:[A-Z][\w-]*+(?: [\w()-]++){1,3}|[\w.@+~%-]++)"  # Such as "My Drive" or "site-packages".
_POSIX = rf"(?:file://|(?<![\w/:.~+)\]]))/(?=[A-Za-z][a-z]{{2}})(?:{_FOLDER}/)+(?=[\w.])"
_WINDOWS = rf"(?:file:///|(?<!\w))[A-Za-z]:(?!//|\\[nt][^a-z])[\\/]++(?:{_FOLDER}[\\/]++)+"
_FOLDERS = re.compile(f"{_WINDOWS}|{_POSIX}")
# A home with one of these names is an example in instructions, and nobody's own.
_ANYBODY = r"(?i:students?|you|your\w*|user\w*|me|name|jovyan)\b"
_PERSONAL = re.compile(rf"file:|(?:/(?:home|Users|Volumes)/|[A-Za-z]:[\\/]+Users[\\/]++)(?!{_ANYBODY}).")
_SYSTEM = re.compile(r"/(?:home|Users|root|tmp|var|private|opt|usr|mnt|media|srv)/|[A-Za-z]:")
_FILE_NAME = re.compile(r"[\w.-]*\.[A-Za-z]")
_SAME_EVERYWHERE = ("/usr/", "/etc/", "/dev/")
# Python starts a warning with the place that it came from, and ends it with that line of code.
_WARNING = re.compile(r"^.*:\d+: (\w*Warning: .*\n?)(?:((?:[^ \n].*\n)*(?:  .*\n)*)  \S.*\n?)?", re.MULTILINE)


def public_output(output: Mapping[str, Any]) -> dict[str, Any]:
    """A cell's output with no path in its plain text. Warnings and errors lose the code that they quote."""
    cleaned = dict(output)
    if "text" in output:
        text = "".join(output["text"])  # Inside a widget's state, text may still be a list of lines.
        while output.get("name") == "stderr" and _WARNING.search(text):
            text = _WARNING.sub(r"\1\2", text)
        cleaned["text"] = _without_folders(text)
    if "evalue" in output:
        cleaned["evalue"] = _without_folders(output["evalue"])
        cleaned["traceback"] = [f"{output['ename']}: {cleaned['evalue']}"]
    if "text/plain" in output.get("data", {}):
        cleaned["data"] = {**output["data"], "text/plain": _without_folders("".join(output["data"]["text/plain"]))}
    return cleaned


def _without_folders(printed: str) -> str:
    """What a program printed, less the folders of anything that looks like a path on some disk."""

    def shortened(folders: re.Match[str]) -> str:
        is_on_disk = _SYSTEM.match(folders[0]) or _FILE_NAME.match(printed, folders.end()) or _is_own(folders[0])
        return "…/" if is_on_disk else folders[0]

    return _FOLDERS.sub(shortened, printed)


def without_own_folders(text: str) -> str:
    """Text that somebody wrote, less the folders of a home or of this machine. Other paths may be links, and stay."""
    return _FOLDERS.sub(lambda folders: "…/" if _is_own(folders[0]) else folders[0], text)


def _is_own(folders: str) -> bool:
    """Whether a path starts in somebody's home, or in a folder that is peculiar to this machine."""
    top = re.match(r"(?:/[^/]+/|[A-Za-z]:[\\/]+)[^\\/]+", folders)  # Such as /work/ada, or D:\teaching.
    is_here = top is not None and os.path.isdir(top[0]) and not folders.startswith(_SAME_EVERYWHERE)
    return is_here or _PERSONAL.match(folders) is not None
