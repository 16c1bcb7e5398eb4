"""What the measuring scripts share: building, running, and printing Markdown tables."""

import json
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SCRATCH = ROOT / "target" / "figures"
SOLVERLAB = ROOT / "target" / "release" / "solverlab"


def build(*targets: str) -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    subprocess.run(["cargo", "build", "--quiet", "--release", *targets], cwd=ROOT, check=True)


def run(*args: str | Path, folder: Path = SCRATCH) -> str:
    """Runs a command in the scratch folder and returns what it printed. A finding is an error."""
    done = subprocess.run(args, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(f"{args} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def result(*args: str | Path, program: Path = SOLVERLAB, folder: Path = SCRATCH) -> Any:
    return json.loads(run(program, *args, "--json", folder=folder))


def seconds(*args: str | Path) -> float:
    start = time.monotonic()
    run(*args)
    return time.monotonic() - start


@contextmanager
def busy(loops: int) -> Iterator[None]:
    """Runs so many endless loops meanwhile."""
    running = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(loops)]
    try:
        yield
    finally:
        for loop in running:
            loop.kill()
            loop.wait()


def repeated(flag: str, values: Iterable[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(map(str, cells)) + " |\n" for cells in lines)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(markdown(header, rows), flush=True)


def three_digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"
