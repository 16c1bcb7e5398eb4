#!/usr/bin/env python3
"""Follows the README and the manual as a reader would, and checks their links. Name pages to follow only those.

The blocks of a page are taken in order:

    ```LANGUAGE file=NAME   is saved under that name
    ```diff file=NAME       is applied to that file
    ```sh                   each line is run
    ```console              the first line is run, and must print each of the others, or start a line with it
    ```console timed        the same, but any number may differ

In a console block, `...` stands for what is left out. A command must exit 0, unless its comment
begins with "exits 1" or "exits 0, or 1". The last is for a verdict on time, which on a noisy machine
may also be "cannot tell".

A tutorial or a how-to for a crate starts in an empty folder. Other pages run in a copy of the working tree.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from lab import ROOT

WORK = ROOT / "target" / "docs"
COPY = WORK / "solverlab"
INSTALL_PAGE = "docs/install.md"
CRATE_PAGE = "docs/how-to/guard-a-crate.md"
# Its edits are made first, so that the copy is built only once.
SOLVER_PAGE = "docs/how-to/add-a-solver.md"
# `.ci/run` runs this one itself.
LEFT_OUT = {("README.md", "cargo test")}
# The docs name this way to install, but have no URL to show.
FROM_GIT = 'cargo install --locked --git "file://$PWD"'
UNOPTIMIZED = "--config profile.release.package.solverlab.opt-level=0"
# The files that the commands name, and what stands in for them.
STAND_INS = {
    "cases.jsonl": "tests/fixtures/locks.jsonl",
    "grids.txt": "tests/fixtures/robot-page.txt",
    "timings.csv": "tests/fixtures/timings.csv",
    "Solution.java": "tests/solutions/lock.java",
    "solution.py": "tests/solutions/robot.py",
    "solution.cpp": "tests/solutions/robot.cpp",
}
ENVIRONMENT = {
    "CARGO_TARGET_DIR": str(WORK / "target"),
    "CARGO_INSTALL_ROOT": str(WORK),
    # The commands build this crate several times, and none of them depends on how fast it then is.
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "2",
    "CARGO_PROFILE_RELEASE_LTO": "off",
    "PATH": f"{WORK / 'bin'}{os.pathsep}{os.environ['PATH']}",
    "SOLVERLAB_CACHE": str(WORK / "cache"),
    "GITHUB_STEP_SUMMARY": str(WORK / "summary.md"),
    "GIT_CONFIG_GLOBAL": os.devnull,
    **{f"GIT_{role}_NAME": "docs" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "docs@example.com" for role in ("AUTHOR", "COMMITTER")},
}
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
FIGURE = re.compile(r"[+-]?\d[\d,.]*( (ns|µs|ms|s)\b)?")


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=os.environ | ENVIRONMENT,
        capture_output=True,
        text=True,
        check=False,
    )


def prepare(command: str, folder: Path) -> str:
    done = shell(command, folder)
    if done.returncode != 0:
        raise SystemExit(f"{command}\n{done.stderr}")
    return done.stdout


def edit(label: str, text: str, folder: Path) -> None:
    path = folder / label.partition("file=")[2]
    if label.startswith("diff"):
        lines = text.splitlines(keepends=True)
        old, new = ("".join(own[1:] or "\n" for own in lines if own[0] != sign) for sign in "+-")
        if path.read_text().count(old) != 1:
            raise SystemExit(f"{path} does not have these lines just once:\n{old}")
        text = path.read_text().replace(old, new)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def copy_working_tree() -> None:
    for folder in COPY, WORK / "cache":
        shutil.rmtree(folder, ignore_errors=True)
    listed = prepare("git ls-files --cached --others --exclude-standard", ROOT).splitlines()
    for name, source in ({name: name for name in listed} | STAND_INS).items():
        if (ROOT / source).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / source, COPY / name)
    for label, text in BLOCK.findall((ROOT / SOLVER_PAGE).read_text()):
        if "file=" in label:
            edit(label, text, COPY)
    prepare("git init -qb main && git add . && git commit -qm docs", COPY)
    prepare("git commit -q --allow-empty -m later", COPY)


def folder_for(page: str) -> Path:
    if page != CRATE_PAGE and "tutorials" not in page:
        return COPY
    folder = WORK / Path(page).stem
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    if page == CRATE_PAGE:
        # The crate reuses the versions that are built already.
        shutil.copy(ROOT / "Cargo.lock", folder)
    return folder


def missing(shown: list[str], printed: str, is_timed: bool) -> list[str]:
    def plain(line: str) -> str:
        return " ".join((FIGURE.sub("#", line) if is_timed else line).split())

    lines = [plain(line) for line in printed.splitlines()]
    starts = [plain(line.removesuffix("...")) for line in shown]
    return [start for start in starts if not any(line.startswith(start) for line in lines)]


def passes(command: str, folder: Path, shown: list[str], is_timed: bool = False) -> bool:
    start = time.monotonic()
    done = shell(command, folder)
    command, _, comment = (part.strip() for part in command.partition("  #"))
    codes = {"exits 1": [1], "exits 0, or 1": [0, 1]}
    expected = next((own for words, own in codes.items() if comment.startswith(words)), [0])
    is_too_noisy = len(expected) > 1 and "cannot tell whether" in done.stderr
    unprinted = missing(shown, done.stdout + done.stderr, is_timed)
    is_fine = (done.returncode in expected or is_too_noisy) and not unprinted
    verdict = "ok" if is_fine else "FAILED"
    print(f"{verdict:6} {time.monotonic() - start:4.0f} s  {command}", flush=True)
    if not is_fine:
        print(done.stdout, done.stderr, f"exit code {done.returncode}", sep="\n")
        print(*(f"not printed: {line}" for line in unprinted), sep="\n", flush=True)
    return is_fine


def follow(page: str) -> Iterator[bool]:
    folder = folder_for(page)
    for label, text in BLOCK.findall((ROOT / page).read_text()):
        lines = text.splitlines()
        if "file=" in label and page != SOLVER_PAGE:
            edit(label, text, folder)
        elif label == "sh":
            yield from (passes(line, folder, []) for line in lines if (page, line) not in LEFT_OUT)
        elif label.startswith("console"):
            yield passes(lines[0].removeprefix("$ "), folder, lines[1:], "timed" in label)
        elif label == "yaml":
            prepare("git update-ref refs/remotes/origin/main HEAD", folder)
            for command in re.findall(r"run: (.*)", text):
                command = command.replace("${{ github.base_ref }}", "main")
                yield passes(f"{command}  # exits 0, or 1", folder, [])


def anchors(page: Path) -> set[str]:
    """As a git host makes them: a heading that comes again gets a number."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.MULTILINE):
        name = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        found.add(next(own for own in [name, f"{name}-1", f"{name}-2"] if own not in found))
    return found


def links_hold(page: Path) -> bool:
    are_whole = True
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", page.read_text())):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            print(f"FAILED {page.relative_to(ROOT)} has the broken link {link}")
            are_whole = False
    return are_whole


def main() -> None:
    manual = sorted(str(page.relative_to(ROOT)) for page in (ROOT / "docs").rglob("*.md"))
    results = [links_hold(ROOT / page) for page in ["README.md", "CHANGELOG.md", *manual]]
    # The first page installs `solverlab` for the rest.
    pages = sys.argv[1:] or list(dict.fromkeys([INSTALL_PAGE, "README.md", *manual]))
    copy_working_tree()
    results += [result for page in pages for result in follow(page)]
    if INSTALL_PAGE in pages:
        results.append(passes(f"{FROM_GIT} {UNOPTIMIZED}", COPY, []))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
