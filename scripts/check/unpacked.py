#!/usr/bin/env python3
"""Unpacks a release archive as a player would, and plays from it with nothing on the PATH."""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

SIGNATURE = Path(__file__).resolve().parents[2] / "tests" / "cases" / "bench_signature.txt"


def check(folder: Path) -> None:
    (program,) = folder.glob("sowflip*")

    def run(*arguments: str, text: str = "") -> str:
        environment = os.environ | {"PATH": "", "SOWFLIP_CACHE": "cache"}
        return subprocess.check_output(
            [program, *arguments], input=text, cwd=folder, env=environment, encoding="utf-8", timeout=300
        )

    assert folder.name.startswith(run("--version").strip().replace(" ", "-") + "-"), folder.name
    played = run("play", "--level", "1", text="f5\nquit\n")
    assert "White plays" in played, played
    for variant in ["othello", "oware"]:
        run(*f"match --variant {variant} --games 2 --each depth=2 --engine --engine --out {variant}".split())
        games = [json.loads(line) for line in (folder / variant / "games.jsonl").read_text("utf-8").splitlines()]
        assert len(games) == 2 and not any(game.get("fault") for game in games), games
    bench = run("bench")
    assert re.search(rf"^total +{SIGNATURE.read_text().strip()}\b", bench, re.MULTILINE), bench

    for page in [folder / "README.md", folder / "protocol.md", *folder.glob("docs/*.md")]:
        for link in re.findall(r"\]\(([\w./-]+\.(?:md|png))[#)]", page.read_text("utf-8")):
            assert (page.parent / link).is_file(), f"{page.name} leads to {link}, which is not in the archive"
    assert "Permission is hereby granted" in (folder / "THIRD-PARTY.txt").read_text("utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    archive = parser.parse_args().archive
    with tempfile.TemporaryDirectory(prefix="my downloads ") as downloads:
        shutil.unpack_archive(archive, downloads)
        (folder,) = Path(downloads).iterdir()
        check(folder)
    print(f"{archive.name} ({archive.stat().st_size / 1e6:.1f} MB) plays, and has the bench signature")


if __name__ == "__main__":
    main()
