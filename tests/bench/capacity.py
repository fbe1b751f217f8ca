"""What one core holds, and the longest that it stalls."""

from measuring import (
    CROWD,
    PERIOD_MS,
    PLAYERS,
    TICK_RATE,
    WARMUP_TICKS,
    Failure,
    check_alike,
    check_floor,
    check_target,
    run_room,
    show,
    spread,
)
from serving import Served, sample_in_node, serve

MILLION = 1_000_000
TARGET_CLIENTS = 2500
AIM_CLIENTS = 4000
FEWER_CLIENTS = (2000, 1500, 1000)
RATE_TOLERANCE = 0.01
GUARDS_PER_CLIENT = 100
PAST_A_KEYFRAME = 35  # Seconds. With the warm-up, a small world has then written its first.
SAMPLED = 1000
SAMPLING_RADIUS = 180  # Metres that hold about that many guards.


def serve_load(runs: int, transport: str, clients: int, guards: int) -> list[Served]:
    print(f"Serving {guards:,} guards to {clients:,} clients over {transport}; {runs} runs")
    served = [serve(transport, clients, guards=guards, max_players=clients) for _ in range(runs)]
    show("Entities in view per client", spread([run.visible_per_client for run in served]))
    return served


def check_million(runs: int) -> bool:
    served = serve_load(runs, "ws", PLAYERS, MILLION)
    fits = check_target("CPU ms per tick", [run.cpu_ms_per_tick for run in served], PERIOD_MS)
    rates = [run.ticks_per_second for run in served]
    return check_alike("Ticks per second", rates, [TICK_RATE], RATE_TOLERANCE) and fits


def clients_held(runs: int, clients: int) -> list[int]:
    """For each run, `clients` if one core served them at the full tick rate, or else 0."""
    try:
        served = serve_load(runs, "udp", clients, clients * GUARDS_PER_CLIENT)
    except Failure as failure:
        show("Failed", str(failure))
        return [0] * runs
    show("CPU ms per tick", spread([run.cpu_ms_per_tick for run in served]))
    show("Ticks per second", spread([run.ticks_per_second for run in served]))
    least_rate = TICK_RATE * (1 - RATE_TOLERANCE)
    return [
        clients if run.cpu_ms_per_tick <= PERIOD_MS and run.ticks_per_second >= least_rate else 0
        for run in served
    ]


def check_udp_clients(runs: int) -> bool:
    """Tries the target, and then the aim or smaller rooms."""
    tried = [clients_held(runs, TARGET_CLIENTS)]
    if all(tried[0]):
        tried.append(clients_held(runs, AIM_CLIENTS))
    else:
        for clients in FEWER_CLIENTS:
            tried.append(clients_held(runs, clients))
            if all(tried[-1]):
                break
    most = [max(held) for held in zip(*tried, strict=True)]
    return check_floor("UDP clients in one room, on one core", most, TARGET_CLIENTS)


def bench_capacity(runs: int) -> bool:
    return all([check_million(runs), check_udp_clients(runs)])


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
