"""`check` tries some 250 trees. The default run gives it a fixed sample of them, and the slow run all."""

import pytest

from ttt_viz.diagnose.trials import judging
from ttt_viz.diagnose.trials.cases import suite


@pytest.fixture(params=["sample", pytest.param("all trees", marks=pytest.mark.slow)])
def trees_to_try(request, monkeypatch):
    if request.param == "sample":
        monkeypatch.setattr(judging, "suite", lambda *options: suite(*options)[::5])
