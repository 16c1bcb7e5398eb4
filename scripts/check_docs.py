#!/usr/bin/env python3
"""Runs every command that the README and the docs show in a block, as it is written.

They run in a scratch copy of the working tree that holds the solver of "Adding a solver", or in the
crate of "Guarding a crate". Name pages to run only those.

A command must exit 0, unless its comment begins with "exits 1" or "exits 0, or 1". The last is for
a verdict on time, which on a noisy machine may also be "cannot tell".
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
CRATE = WORK / "sorts"
CRATE_PAGE = "docs/for-engineers.md"
# `.ci/run` runs this one itself.
LEFT_OUT = {("README.md", "cargo test")}
# The docs name this way to install, but have no URL to show.
FROM_GIT = 'cargo install --locked --git "file://$PWD"'
# The commands build this crate several times, and none of them depends on how fast it then is.
QUICK_BUILDS = {"CARGO_PROFILE_RELEASE_OPT_LEVEL": "2", "CARGO_PROFILE_RELEASE_LTO": "off"}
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
GIT = "git -c user.name=docs -c user.email=docs@example.com -c commit.gpgsign=false"


def blocks(page: str, language: str) -> list[str]:
    text = (ROOT / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(page: str) -> Iterator[tuple[str, list[str]]]:
    """Each command, with the lines that the page shows as its output."""
    for block in blocks(page, "sh"):
        yield from ((line, []) for line in block.splitlines())
    for block in blocks(page, "console"):
        command, *shown = block.splitlines()
        yield command.removeprefix("$ "), shown
    for block in blocks(page, "yaml"):
        for command in re.findall(r"run: (.*)", block):
            yield command.replace("${{ github.base_ref }}", "main") + "  # exits 0, or 1", []


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    settings = {
        "CARGO_TARGET_DIR": str(WORK / "target"),
        "CARGO_INSTALL_ROOT": str(WORK),
        "PATH": f"{WORK / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "GITHUB_STEP_SUMMARY": str(WORK / "summary.md"),
    }
    return subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=os.environ | QUICK_BUILDS | settings,
        capture_output=True,
        text=True,
        check=False,
    )


def prepare(command: str, folder: Path) -> str:
    done = shell(command, folder)
    if done.returncode != 0:
        raise SystemExit(f"{command}\n{done.stderr}")
    return done.stdout


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def set_up() -> None:
    for folder in COPY, CRATE:
        shutil.rmtree(folder, ignore_errors=True)
    listed = prepare("git ls-files --cached --others --exclude-standard", ROOT).splitlines()
    for name, source in ({name: name for name in listed} | STAND_INS).items():
        if (ROOT / source).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / source, COPY / name)

    solvers = COPY / "src" / "problems" / "robot" / "solvers"
    write(solvers / "row_dp.rs", blocks("docs/adding-a-solver.md", "rust")[0])
    registry = (
        (solvers / "mod.rs").read_text().replace(".prefer(", ".solver(row_dp::RowDp).prefer(")
    )
    write(solvers / "mod.rs", registry + "mod row_dp;\n")

    write(CRATE / "Cargo.toml", blocks(CRATE_PAGE, "toml")[0])
    for name, code in zip(
        ["src/lib.rs", "benches/lab.rs"], blocks(CRATE_PAGE, "rust"), strict=True
    ):
        write(CRATE / name, code)
    write(CRATE / "benches" / "old.rs", "fn main() {}")
    write(CRATE / ".gitignore", "reports\n")
    shutil.copy(ROOT / "Cargo.lock", CRATE)
    prepare("cargo metadata --format-version=1", CRATE)
    for folder in COPY, CRATE:
        prepare(f"git init -qb main && git add . && {GIT} commit -qm docs", folder)
        prepare(f"{GIT} commit -q --allow-empty -m later", folder)
        prepare("git update-ref refs/remotes/origin/main HEAD", folder)


def passes(command: str, shown: list[str], folder: Path) -> bool:
    start = time.monotonic()
    done = shell(command, folder)
    command, _, comment = (part.strip() for part in command.partition("  #"))
    codes = {"exits 1": [1], "exits 0, or 1": [0, 1]}
    expected = next((own for words, own in codes.items() if comment.startswith(words)), [0])
    printed = [line.rstrip() for line in done.stdout.splitlines()]
    is_too_noisy = len(expected) > 1 and "cannot tell whether" in done.stderr
    is_fine = done.returncode in expected or is_too_noisy
    is_fine &= all(line in printed for line in shown)
    print(
        f"{'ok' if is_fine else 'FAILED':6} {time.monotonic() - start:4.0f} s  {command}",
        flush=True,
    )
    if not is_fine:
        print(done.stdout, done.stderr, flush=True)
    return is_fine


def main() -> None:
    others = sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))
    # The page of commands installs `solverlab` for the rest.
    pages = sys.argv[1:] or list(dict.fromkeys(["docs/commands.md", "README.md", *others]))
    set_up()
    results = []
    for page in pages:
        if page == CRATE_PAGE:
            # The crate's `compare` is to start from the crate's own build, as a user's does.
            shutil.rmtree(WORK / "target" / "solverlab-compare", ignore_errors=True)
        results += [
            passes(command, shown, CRATE if page == CRATE_PAGE else COPY)
            for command, shown in commands(page)
            if (page, command) not in LEFT_OUT
        ]
    if "docs/commands.md" in pages:
        results.append(passes(f"{FROM_GIT} {UNOPTIMIZED}", [], COPY))
    sys.exit(0 if results and all(results) else 1)


if __name__ == "__main__":
    main()
