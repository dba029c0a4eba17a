"""The rules that can be asked for by name. A command, or a file, runs no function of the user's."""

import math
import statistics
from collections.abc import Callable
from typing import Any

RULES: dict[str, Callable[[list[Any]], Any]] = {"median": statistics.median, "sum": sum, "product": math.prod}
