#!/usr/bin/env python3
"""Redraws the manual's pictures in docs/images, by playing a made-up club on the real binary.

Usage: scripts/pictures.py BINARY

The review is by Stockfish, if it is installed, and scripts.png needs fonts-noto-core. The annotated
board and the themes come from examples/boards.rs instead.
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"
START = "2026-01-05T12:00:00Z"
# How well each member plays, which sets the odds of their games.
STRENGTH = {"alice": 9, "bob": 7, "carol": 8, "dave": 4, "erin": 6, "frank": 3}
OPENINGS = ["e4 e5 Nf3 Nc6 Bb5", "d4 d5 c4 e6", "e4 c5 Nf3 d6", "e4 e6 d4 d5", "c4 e5 Nc3 Nf6"]
# Anderssen against Kieseritzky, London 1851.
IMMORTAL_GAME = """e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6
    Rg1 cxb5 h4 Qg6 h5 Qg5 Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6
    Nxg7+ Kd8 Qf6+ Nxf6 Be7#"""
LEGALS_MATE = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#"


class Console:
    """A running `rookery console --json`."""

    def __init__(self, process: subprocess.Popen[str], folder: Path) -> None:
        self.process = process
        self.folder = folder

    def say(self, line: str, error: str | None = None) -> Any:
        assert self.process.stdin and self.process.stdout
        print(line, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        reply = json.loads(answer)
        if reply["error"] != error:
            sys.exit(f"{line} was answered with {answer}")
        return reply

    def play(self, game: Any, moves: str) -> None:
        for ply, move in enumerate(moves.split()):
            player = game["black" if ply % 2 else "white"]
            self.say(f"{player}: move {move} game:{game['id']}")

    def alice_plays_bob(self, moves: str) -> None:
        self.say("alice: challenge bob color:white time:none")
        self.play(self.say("bob: accept")["game"], moves)

    def save(self, reply: Any, *names: str) -> None:
        """Keeps the first pictures of a reply under these names."""
        files = [file for message in reply["messages"] for file in message["files"]]
        pictures = [file for file in files if file.endswith((".png", ".gif"))]
        for name, picture in zip(names, pictures[: len(names)], strict=True):
            shutil.copyfile(self.folder / picture, IMAGES / name)
            print(f"Wrote {IMAGES / name}")


@contextmanager
def fresh_console(binary: Path, config: str = "") -> Iterator[Console]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.toml").write_text(config)
        with subprocess.Popen(
            [binary, "console", "--json", "--start-time", START],
            cwd=folder,
            env={"RUST_LOG": "off"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            yield Console(process, Path(folder))


def decide(console: Console, dice: random.Random, game: Any) -> None:
    """Plays an opening, so that the game is rated, and ends it by lot."""
    console.play(game, dice.choice(OPENINGS))
    console.say("/wait 1d")
    white, black, number = game["white"], game["black"], game["id"]
    lead = STRENGTH[white] - STRENGTH[black] + dice.uniform(-6, 6)
    if abs(lead) < 1:
        console.say(f"{white}: draw game:{number}")
        console.say(f"{black}: draw game:{number}")
    else:
        console.say(f"{black if lead > 0 else white}: resign game:{number} confirm:yes")


def hold_tournament(console: Console, dice: random.Random, terms: str) -> Any:
    """Plays one to its end, and returns the answer that shows its standings."""
    console.say(f"alice: tournament create {terms} time:60d")
    for player in STRENGTH:
        console.say(f"{player}: tournament join")
    console.say("alice: tournament start")
    while running := [
        row["id"] for player in STRENGTH for row in console.say(f"{player}: games")["rows"]
    ]:
        decide(console, dice, console.say(f"alice: board game:{min(running)}")["game"])
    winner = console.say("alice: tournament show")["rows"][0]
    return console.say(f"{winner['name']}: tournament show")


def club(console: Console) -> None:
    dice = random.Random(1)
    console.save(hold_tournament(console, dice, "round robin name:Winter League"), "crosstable.png")
    # Enough games for the ratings to settle.
    for _ in range(2):
        hold_tournament(console, dice, "double round robin")
    console.save(hold_tournament(console, dice, "knockout name:Club Cup"), "bracket.png")
    console.save(console.say("alice: leaderboard"), "leaderboard.png")
    console.save(console.say("alice: profile"), "profile.png")


def boards(console: Console) -> None:
    console.say("alice: challenge bob color:white time:15+10")
    game = console.say("bob: accept")["game"]
    moves = IMMORTAL_GAME.split()
    for ply, move in enumerate(moves):
        console.say(f"/wait {3 + ply * 7 % 29}s")
        reply = console.say(f"{game['black' if ply % 2 else 'white']}: move {move}")
        if move == "Qxa1+":
            console.save(reply, "board.png")
    console.save(reply, "result.png")
    console.save(console.say("alice: board ply:21"), "past.png")


def private(console: Console) -> None:
    console.alice_plays_bob("e4 e5 Nf3")
    console.save(console.say("alice: explore Nc6 Bb5 a6"), "private.png")


def scripts(console: Console) -> None:
    console.say("محمد: challenge प्रिया color:white")
    console.play(console.say("प्रिया: accept")["game"], "d4 Nf6 c4 e6")
    console.save(console.say("محمد: board"), "scripts.png")


def review(console: Console) -> None:
    console.alice_plays_bob(IMMORTAL_GAME)
    console.save(console.say("alice: review"), "review.png", "turning-point.png")


def replay(console: Console) -> None:
    console.alice_plays_bob(LEGALS_MATE)
    console.save(console.say("alice: replay"), "replay.gif")


def refusal(console: Console) -> None:
    console.alice_plays_bob("d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O")
    console.save(console.say("alice: Nce2", error="illegal_move"), "refusal.png")


def diagram(console: Console) -> None:
    position = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 arrows:g5f7,c4f7,f7"
    console.save(console.say(f"alice: diagram {position}"), "diagram.png")


def puzzle(console: Console) -> None:
    console.save(console.say("alice: puzzle id:rk-a8849"), "puzzle.png")


def vote(console: Console) -> None:
    console.say("alice: vote start")
    for voter, move in zip(STRENGTH, ["e4", "d4", "e4", "Nf3", "e4", "d4"], strict=True):
        console.say(f"{voter}: vote {move}")
    console.save(console.say("alice: vote"), "vote.png")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    for scene in (club, boards, private, scripts, review, replay, refusal, diagram, puzzle, vote):
        with fresh_console(binary) as console:
            scene(console)


if __name__ == "__main__":
    main()
