"""A misspelled update, condition or switch fails the type check."""

import re

from mypy import api

PROGRAM = """\
from dataclasses import replace
from rules.games.storyteller.house_rules import DAZE, PRONE
from rules.games.storyteller.status import GameScene

def play(scene: GameScene) -> None:
    scene.set_status(1, replace(scene[1].status, willpower_spent=1))
    scene.set_status(1, replace(scene[1].status, willpower_spnt=1))  # slip
    scene.change(1, timeouts=1)
    scene.change(1, timeout=1)  # slip
    scene.update(turn=None)
    scene.update(trun=None)  # slip
    scene[1].has(PRONE)
    scene[1].has("pron")  # slip
    scene.state.is_on(DAZE)
    scene.state.is_on("dazee")  # slip
"""


def test_mypy_finds_each_slip_and_nothing_else(tmp_path):
    (file := tmp_path / "slips.py").write_text(PROGRAM)
    report, _, _ = api.run([str(file), "--cache-dir", str(tmp_path / "cache")])
    found = {int(line) for line in re.findall(r"slips\.py:(\d+): error", report)}
    assert found == {number for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# slip")}
