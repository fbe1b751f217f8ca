"""What one core holds, and the longest that it stalls."""

from measuring import (
    CROWD,
    PERIOD_MS,
    PLAYERS,
    TICK_RATE,
    WARMUP_TICKS,
    check_alike,
    check_target,
    run_room,
    show,
    spread,
)
from serving import sample_in_node, serve

MILLION = 1_000_000
MANY_CLIENTS = 1500
GUARDS_PER_CLIENT = 100
PAST_A_KEYFRAME = 35  # Seconds. With the warm-up, a small world has then written its first.
SAMPLED = 1000
SAMPLING_RADIUS = 180  # Metres that hold about that many guards.


def check_load(runs: int, transport: str, clients: int, guards: int) -> bool:
    print(f"Serving {guards:,} guards to {clients:,} clients over {transport}; {runs} runs")
    served = [serve(transport, clients, guards=guards, max_players=clients) for _ in range(runs)]
    show("Entities in view per client", spread([run.visible_per_client for run in served]))
    fits = check_target("CPU ms per tick", [run.cpu_ms_per_tick for run in served], PERIOD_MS)
    rates = [run.ticks_per_second for run in served]
    return check_alike("Ticks per second", rates, [TICK_RATE], 0.01) and fits


def bench_capacity(runs: int) -> bool:
    passed = [
        check_load(runs, "ws", PLAYERS, MILLION),
        check_load(runs, "udp", MANY_CLIENTS, MANY_CLIENTS * GUARDS_PER_CLIENT),
    ]
    return all(passed)


def bench_stalls(runs: int) -> bool:
    print(f"The worst tick, with {PLAYERS} joins at once and a keyframe; {runs} runs", flush=True)
    served = [serve("ws", PLAYERS, PAST_A_KEYFRAME, guards=10_000) for _ in range(runs)]
    worst = [run.worst_tick_ms for run in served]
    return check_target("The worst tick of 10,000", worst, PERIOD_MS)


def bench_client(runs: int) -> bool:
    print(f"A C++ client that samples all that it sees; {runs} runs", flush=True)
    rooms = [
        run_room(CROWD, 1, WARMUP_TICKS, 900, guards=100_000, view_radius=SAMPLING_RADIUS)
        for _ in range(runs)
    ]
    show("Entities in view", spread([room["visible"] for room in rooms]))
    costs = [SAMPLED * room["sampling_ms"] / room["visible"] for room in rooms]
    is_met = check_target(f"CPU ms for {SAMPLED:,}", costs, 0.2)

    print("The TypeScript client in Node, likewise", flush=True)
    seen = [sample_in_node(guards=10_000, view_radius=SAMPLING_RADIUS) for _ in range(runs)]
    show("Entities in view", spread([each["visible"] for each in seen]))
    costs = [SAMPLED * each["sampling_ms"] / each["visible"] for each in seen]
    show(f"CPU ms for {SAMPLED:,}", spread(costs))
    return is_met
