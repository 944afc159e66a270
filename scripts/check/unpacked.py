#!/usr/bin/env python3
"""Unpack a release archive as a player would, play from it with an empty PATH, and check the links in its manual."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

SIGNATURE = Path(__file__).resolve().parents[2] / "tests" / "cases" / "bench_signature.txt"
CODE_BLOCK = re.compile(r"^ *```.*?^ *```", re.DOTALL | re.MULTILINE)
CODE_SPAN = re.compile(r"(`+).+?\1", re.DOTALL)
# The target of an inline link or image, of a reference definition, or of an HTML tag.
LINK_TARGET = re.compile(r'(?:\]\(|^\[[^\]]+\]: +|\b(?:href|src)=")([^\s)"]+)', re.MULTILINE)


def check_program(program: Path) -> None:
    folder = program.parent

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


def version(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(".")))


def check_glibc(program: Path, promised: tuple[int, ...]) -> None:
    """The program's table of symbol versions names every glibc version that it needs."""
    table = subprocess.check_output(["readelf", "--version-info", program], encoding="utf-8")
    needed = max(re.findall(r"GLIBC_(\d[\d.]*)", table), key=version)
    if version(needed) > promised:
        sys.exit(f"the program needs glibc {needed}, which is newer than promised")
    print(f"The program needs glibc {needed}.")


def without_code_blocks(page: Path) -> str:
    return CODE_BLOCK.sub("", page.read_text("utf-8"))


def anchors(page: Path) -> Iterator[str]:
    """The anchors that GitHub gives the page's headings. A repeated one gets the suffix -1, then -2."""
    seen: Counter[str] = Counter()
    for heading in re.findall(r"^#+ +(.*?) *$", without_code_blocks(page), re.MULTILINE):
        text = re.sub(r"\]\([^)]*\)", "", heading)
        anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def dead_links(folder: Path) -> Iterator[str]:
    """Describe each relative link that leads to no file in the folder, or to no heading of its page."""
    for page in sorted(folder.rglob("*.md")):
        for link in LINK_TARGET.findall(CODE_SPAN.sub("", without_code_blocks(page))):
            url = urlsplit(link)
            if url.scheme:
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            if not (target.exists() and target.is_relative_to(folder)):
                yield f"{page.relative_to(folder)} links to {link}, which is not in the archive"
            elif url.fragment and not (target.suffix == ".md" and unquote(url.fragment) in anchors(target)):
                yield f"{page.relative_to(folder)} links to {link}, but there is no such heading"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--glibc", type=version, metavar="VERSION", help="fail if the program needs a newer glibc")
    arguments = parser.parse_args()
    archive = arguments.archive
    with tempfile.TemporaryDirectory(prefix="my downloads ") as downloads:
        shutil.unpack_archive(archive, downloads)
        (folder,) = Path(downloads).resolve().iterdir()
        (program,) = folder.glob("sowflip*")
        if arguments.glibc:
            check_glibc(program, arguments.glibc)
        check_program(program)
        assert "Permission is hereby granted" in (folder / "THIRD-PARTY.txt").read_text("utf-8")
        if dead := list(dead_links(folder)):
            sys.exit("\n".join(dead))
    print(f"{archive.name} ({archive.stat().st_size / 1e6:.1f} MB) plays, has the bench signature, and no dead link")


if __name__ == "__main__":
    main()
