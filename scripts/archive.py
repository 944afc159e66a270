#!/usr/bin/env python3
"""Make the archive that a player downloads, and print its path: the program, its manual, schemas and licences."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ["docs", "schemas"]
DOCUMENTS = ["README.md", "protocol.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"]
STARTER_BOT = "scripts/starter_bot.py"
LICENCE_FILES = ("licen", "copying", "copyright", "notice", "unlicense")
LINK = re.compile(r"\[(?P<text>[^\[\]]+)\]\((?P<path>[\w./-]+)(?:#[^)]*)?\)")


def output(*command: str) -> str:
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8").strip()


def build(target: str, target_folder: Path) -> Path:
    # Windows does not come with the C runtime of Microsoft's compiler, so it is linked statically.
    runtime = f"target.{target}.rustflags = ['-Ctarget-feature=+crt-static']"
    flags = ["--config", runtime] if target.endswith("msvc") else []
    output("cargo", "build", "--locked", "--profile", "dist", "--target", target, *flags)
    return target_folder / target / "dist" / ("sowflip.exe" if "windows" in target else "sowflip")


def notices(packages: list[dict[str, Any]], target: str, crate: str) -> str:
    """The licences of the crates in the program, each text once."""
    flags = ["--package", crate, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none"]
    tree = output("cargo", "tree", "--locked", *flags)
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    names: list[str] = []
    users: dict[str, list[str]] = {}
    for package in packages:
        if (name := f"{package['name']} v{package['version']}") in linked:
            names.append(f"{name}: {package['license']}")
            for file in sorted(Path(package["manifest_path"]).parent.iterdir()):
                if file.is_file() and file.name.lower().startswith(LICENCE_FILES):
                    users.setdefault(file.read_text("utf-8", "replace").strip(), []).append(name)
    texts = [f"==== {', '.join(crates)}\n\n{text}" for text, crates in users.items()]
    return "\n\n".join(["Sowflip is built with Rust's standard library and these crates.", "\n".join(names), *texts])


def unlink_source_files(archive: Path, page: Path) -> None:
    """Turn the page's links to files that only the source has into plain text that names the file.

    A link to a file that the source lacks too is left as it is, for scripts/check/unpacked.py to report.
    """

    def replacement(link: re.Match[str]) -> str:
        target = (ROOT / page.relative_to(archive).parent / link["path"]).resolve()
        if not (target.exists() and target.is_relative_to(ROOT)):
            return link[0]
        path = target.relative_to(ROOT).as_posix()
        if (archive / path).exists():
            return link[0]
        if path.endswith(link["text"].strip("`/")):
            return f"`{path}` (in the source)"
        return f"{link['text']} (`{path}` in the source)"

    page.write_text(LINK.sub(replacement, page.read_text("utf-8")), "utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", help="the Rust target triple [default: this machine]")
    parser.add_argument("--program", type=Path, help="a sowflip binary that is already built [default: build it]")
    parser.add_argument("--out", type=Path, default=ROOT / "target" / "archives", help="the folder to write in")
    parser.add_argument("--wheel-notices", type=Path, metavar="FILE", help="only write the licences for a Python wheel")
    arguments = parser.parse_args()
    target = arguments.target or output("rustc", "--print", "host-tuple")
    metadata = json.loads(output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", target))
    if arguments.wheel_notices:
        arguments.wheel_notices.write_text(notices(metadata["packages"], target, "sowflip-python") + "\n", "utf-8")
        return
    version = next(package["version"] for package in metadata["packages"] if package["name"] == "sowflip")
    program = arguments.program or build(target, Path(metadata["target_directory"]))

    name, is_for_windows = f"sowflip-{version}-{target}", "windows" in target
    with tempfile.TemporaryDirectory() as stage:
        folder = Path(stage, name)
        for subfolder in FOLDERS:
            shutil.copytree(ROOT / subfolder, folder / subfolder)
        for document in DOCUMENTS:
            shutil.copy(ROOT / document, folder)
        (folder / STARTER_BOT).parent.mkdir()
        shutil.copy(ROOT / STARTER_BOT, folder / STARTER_BOT)
        for page in folder.rglob("*.md"):
            unlink_source_files(folder, page)
        shutil.copy(program, folder / ("sowflip.exe" if is_for_windows else "sowflip"))
        (folder / "THIRD-PARTY.txt").write_text(notices(metadata["packages"], target, "sowflip") + "\n", "utf-8")
        kind = "zip" if is_for_windows else "gztar"
        print(shutil.make_archive(str(arguments.out.resolve() / name), kind, stage, name))


if __name__ == "__main__":
    main()
