"""The slowest browser tests look at a sample of the steps. With THOROUGH=1 they look at many more."""

import os


def effort(usually, thoroughly):
    return thoroughly if os.environ.get("THOROUGH") else usually
