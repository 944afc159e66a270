"""The manual, the docstrings and the examples do what they say."""

import doctest
import os
import re
import sys
from pathlib import Path

import numpy as np

import sowflip

EXAMPLES = Path(__file__).parents[1] / "examples"
MANUAL = Path(__file__).parents[2] / "docs/python.md"


def test_the_sessions_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for results in doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8"), doctest.testmod(sowflip):
        assert results.attempted > 0 and results.failed == 0


def test_the_bot_in_the_manual(run, command, tmp_path, monkeypatch):
    section = MANUAL.read_text("utf-8").split("## Your own bot")[1]
    script, match = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    (tmp_path / "bot.py").write_text(script)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    run(command, *match.split()[1:], "--out=match")
    assert [record.reason for record in sowflip.read(tmp_path / "match/games.jsonl")] == ["no-moves"] * 2


def test_labelling(run, tmp_path):
    run(sys.executable, EXAMPLES / "label_positions.py", "labels.npz")
    labels = np.load(tmp_path / "labels.npz")
    count = len(labels["values"])
    assert count > 1000 and labels["observations"].shape == (count, 3, 8, 8)
    is_empty_or_pass = np.c_[labels["observations"][:, 0].reshape(count, 64), np.ones(count)]
    assert is_empty_or_pass[np.arange(count), labels["actions"]].all()


def test_the_openspiel_bot(run):
    assert run(sys.executable, EXAMPLES / "openspiel_bot.py").stdout.count("Sowflip +1") == 3


def test_the_pettingzoo_environment(run):
    assert run(sys.executable, EXAMPLES / "pettingzoo_env.py").stdout.count("Passed API test") == len(sowflip.VARIANTS)
