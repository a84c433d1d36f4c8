#!/usr/bin/env python3
"""Adds a database of today's schema to tests/fixtures, by playing session.txt on the real binary.

Usage: scripts/schema-fixture.py [BINARY]

With no binary it builds one. Run it once a schema is final, since it pins the migrations.
"""

import hashlib
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests/fixtures"
# The session waits for an hour.
START, STOP = "2026-01-05T12:00:00Z", "2026-01-05T13:00:00Z"
HOLD = "CREATE TRIGGER hold BEFORE DELETE ON outbox BEGIN SELECT RAISE(ABORT, 'held'); END"


class Console:
    """A running `rookery console --json`."""

    def __init__(self, binary: Path, folder: Path, now: str) -> None:
        self.code = ""
        self.process = subprocess.Popen(
            [binary, "console", "--json", "--start-time", now],
            cwd=folder,
            env={"RUST_LOG": "off"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def say(self, line: str) -> Any:
        assert self.process.stdin and self.process.stdout
        print(line.replace("$CODE", self.code), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        reply = json.loads(answer)
        if not reply["ok"]:
            sys.exit(f"{line} was refused: {answer}")
        if code := re.search(r"\b[A-Z0-9]{4}-[A-Z0-9]{4}-[A-Z0-9]{4}\b", answer):
            self.code = code[0]
        return reply

    def close(self) -> None:
        self.process.communicate()


def session(schema: int) -> Iterator[str]:
    for line in (FIXTURES / "session.txt").read_text("utf-8").splitlines():
        since, _, rest = line.partition("+ ")
        if since.isdigit():
            line = rest if int(since) <= schema else ""
        if line and not line.startswith("#"):
            yield line


def checksums(schema: int) -> list[str]:
    paths = sorted(ROOT.glob("migrations/*.sql"))[:schema]
    return [hashlib.sha256(path.read_text("utf-8").encode()).hexdigest() for path in paths]


def make(binary: Path, folder: Path) -> None:
    Console(binary, folder, START).close()
    db = sqlite3.connect(folder / "data/rookery.db", isolation_level=None)
    (schema,) = db.execute("PRAGMA user_version").fetchone()
    path = FIXTURES / f"schema-{schema:04}.sql"
    if path.exists():
        sys.exit(f"{path} exists. If that schema was never released, remove it and try again.")

    lines = list(session(schema))
    with closing(Console(binary, folder, START)) as console:
        for line in lines:
            if line == "~ hold":
                db.execute(HOLD)
            elif not line.startswith("? "):
                console.say(line)
    db.execute("DROP TRIGGER hold")
    dump = ["PRAGMA foreign_keys = OFF;", *db.iterdump(), f"PRAGMA user_version = {schema};", ""]
    db.close()

    answers = []
    with closing(Console(binary, folder, STOP)) as console:
        for question in (line[2:] for line in lines if line.startswith("? ")):
            reply = console.say(question)
            answers.append([question, {"game": reply["game"], "rows": reply["rows"]}])
    record = {"migrations": checksums(schema), "stopped_at": STOP, "answers": answers}
    path.write_text("\n".join(dump), "utf-8")
    path.with_suffix(".json").write_text(json.dumps(record, indent=1) + "\n", "utf-8")
    print(f"Wrote {path} and its .json")


def main() -> None:
    if len(sys.argv) > 1:
        binary = Path(sys.argv[1]).resolve()
    else:
        subprocess.run(["cargo", "build", "--no-default-features"], cwd=ROOT, check=True)
        binary = ROOT / "target/debug/rookery"
    with tempfile.TemporaryDirectory() as folder:
        make(binary, Path(folder))


if __name__ == "__main__":
    main()
