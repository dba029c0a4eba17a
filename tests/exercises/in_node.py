"""Run the pages' TypeScript outside a browser, to compare it with its twin in Python."""

import json
import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def answer_of(script, asked, needs, folder):
    """What a script in this folder prints, given `asked` on its input. Both are JSON."""
    found = shutil.which("esbuild", path=HERE.parents[1] / "node_modules/.bin")
    esbuild, program = needs(found, "esbuild (python3 run.py lint installs it)"), folder / "program.mjs"
    options = ["--bundle", "--platform=node", "--format=esm", "--log-level=error", f"--outfile={program}"]
    subprocess.run([esbuild, HERE / script, *options], check=True)
    return json.loads(subprocess.check_output(["node", program], input=json.dumps(asked, allow_nan=False).encode()))
