#!/usr/bin/env python3
"""Takes the manual's screenshots of the web board, in Chromium, from a made-up club.

Usage: scripts/web-pictures.py BINARY
"""

import base64
import io
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pictures import IMAGES, IMMORTAL_GAME, Console, fresh_console, hold_tournament
from PIL import Image

CHROMIUM = """exec chromium --headless --no-sandbox --remote-debugging-pipe --hide-scrollbars \
    --disable-background-networking --user-data-dir="$1" 3<&0 4>&1 </dev/null >/dev/null 2>&1"""
# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
OPERA_GAME = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5"
)
# Each game in progress: its players and its moves.
RUNNING = [
    ("carol", "dave", OPERA_GAME),
    ("erin", "frank", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5 O-O Nc6 d5 Ne7"),
    ("dave", "erin", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5 Nb3 Be6 f3"),
    ("frank", "carol", "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7 Qg4"),
    ("carol", "erin", "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3"),
]


class Browser:
    """Chromium, driven through the DevTools protocol."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process

    def call(self, method: str, session: str | None = None, **params: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        request = {"id": 1, "method": method, "params": params}
        request |= {"sessionId": session} if session else {}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        output = self.process.stdout
        while True:
            message = json.loads(b"".join(iter(lambda: output.read(1) or b"\0", b"\0")))
            if "id" in message:
                return message["result"]

    def photograph(
        self, url: str, size: tuple[int, int], scheme: str, tap: str = ""
    ) -> Image.Image:
        context = self.call("Target.createBrowserContext")
        target = self.call("Target.createTarget", url="about:blank", **context)
        tab = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        screen = {
            "width": size[0],
            "height": size[1],
            "deviceScaleFactor": 1.5,
            "mobile": False,
        }
        self.call("Emulation.setDeviceMetricsOverride", tab, **screen)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.call("Emulation.setEmulatedMedia", tab, features=features)
        self.call("Page.navigate", tab, url=url)
        time.sleep(3)
        script = f"document.querySelector('[data-square=\"{tap}\"]')?.click()"
        self.call("Runtime.evaluate", tab, expression=script)
        png = base64.b64decode(self.call("Page.captureScreenshot", tab)["data"])
        return Image.open(io.BytesIO(png))


@contextmanager
def fresh_browser() -> Iterator[Browser]:
    with (
        tempfile.TemporaryDirectory() as profile,
        subprocess.Popen(
            ["sh", "-c", CHROMIUM, "sh", profile],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process,
    ):
        yield Browser(process)


def start(console: Console, white: str, black: str, control: str) -> Any:
    console.say(f"{white}: challenge {black} color:white time:{control}")
    return console.say(f"{black}: accept {white}")["game"]


def side_by_side(left: Image.Image, right: Image.Image) -> Image.Image:
    gap = 36
    both = Image.new("RGBA", (left.width + gap + right.width, left.height))
    both.paste(left, (0, 0))
    both.paste(right, (left.width + gap, 0))
    return both


def take(console: Console, browser: Browser) -> None:
    dice = random.Random(1)
    for terms in [
        "round robin name:Winter League",
        "double round robin name:Spring League",
    ]:
        hold_tournament(console, dice, terms)
    for white, black, moves in RUNNING:
        console.play(start(console, white, black, "3d"), moves)
    game = start(console, "alice", "bob", "5+3")
    for ply, move in enumerate(IMMORTAL_GAME.split()[:32]):
        console.say(f"/wait {2 + ply * 7 % 19}s")
        console.say(f"{game['black' if ply % 2 else 'white']}: move {move}")

    alice, bob = (
        console.say(f"{name}: web")["rows"][0]["url"] for name in ["alice", "bob"]
    )
    desktop = browser.photograph(alice, (1100, 700), "light", tap="c3")
    phone = browser.photograph(bob, (360, 700), "dark")
    side_by_side(desktop, phone).save(IMAGES / "web.png", optimize=True)
    console.say("/admin alice")
    club = console.say("alice: admin web club:yes")["rows"][0]["url"]
    browser.photograph(club, (1100, 720), "light").save(
        IMAGES / "web-club.png", optimize=True
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with (
        fresh_console(Path(sys.argv[1]).resolve(), "[web]\nport = 0") as chat,
        fresh_browser() as it,
    ):
        take(chat, it)
