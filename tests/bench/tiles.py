"""How the time and the memory of loading a tile map grow with its area."""

import base64
import json
import random
import struct
import tempfile
import time
import zlib
from pathlib import Path

from measuring import SERVER, WORK, check_target, output_and_peak, ratios, show, spread

LARGE = 1000
SMALL = 316  # A tenth of the area.
ROOM = 12


def walls(side: int) -> list[int]:
    """Square rooms with a doorway in each wall, and a pillar on one in fifty of the other cells."""
    draw = random.Random(1)

    def is_wall(x: int, y: int) -> bool:
        if x % ROOM and y % ROOM:
            return draw.random() < 0.02
        return (x + y) % ROOM not in (5, 6)

    return [2 * is_wall(x, y) for y in range(side) for x in range(side)]


def layer(name: str, side: int, tiles: list[int]) -> str:
    data = base64.b64encode(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles))).decode()
    return (
        f'<layer name="{name}" width="{side}" height="{side}">'
        f'<data encoding="base64" compression="zlib">{data}</data></layer>'
    )


def write_tile_game(side: int, view: str) -> Path:
    folder = WORK / f"tiles-{view}-{side}"
    folder.mkdir(exist_ok=True)
    (folder / "map.tmx").write_text(
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" '
        'tileheight="16"><tileset firstgid="1" name="plain" tilewidth="16" tileheight="16">'
        '<tile id="0"/><tile id="1"/></tileset>'
        f'{layer("floor", side, [1] * side**2)}{layer("walls", side, walls(side))}</map>'
    )
    (folder / "guard.yaml").write_text("behaviour: guard\ndo: {wander: {within: 20, speed: 3}}")
    game = {
        "game": "tiles",
        "level": {"tiles": {"file": "map.tmx", "view": view, "solid": "walls"}},
        "kinds": {"guard": "guard.yaml"},
        "spawn": {"kind": "guard", "count": 10},
    }
    (folder / "game.yaml").write_text(json.dumps(game))
    return folder


def load(game: Path) -> tuple[float, float]:
    """The seconds and the peak megabytes of `check`, with no navmesh in the cache."""
    with tempfile.TemporaryDirectory() as cache:
        start = time.monotonic()
        _, peak = output_and_peak(["env", f"XDG_CACHE_HOME={cache}", SERVER, "check", game])
        return time.monotonic() - start, peak / 1e6


def bench_tiles(runs: int) -> bool:
    print(f"A map of {LARGE:,} tiles each way, against one of {SMALL}; {runs} runs", flush=True)
    passed = []
    for view in ("side", "top"):
        games = [write_tile_game(side, view) for side in (LARGE, SMALL)]
        large, small = zip(*([load(game) for game in games] for _ in range(runs)), strict=True)
        for index, name in enumerate(("seconds", "MB")):
            ours, theirs = ([run[index] for run in each] for each in (large, small))
            show(f"Large, {view} view, {name}", spread(ours))
            passed.append(check_target("  Over the small map", ratios(ours, theirs), 15))
    return all(passed)
