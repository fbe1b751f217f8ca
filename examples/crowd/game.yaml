# A field of guards, one to every 100 square metres: the workload of the benchmarks.
# Size it with --set guards=N.
game: crowd

settings:
  position_tolerance: 0.1

tuning:
  guards: 1000
  side: max(sqrt(100 * guards), 1)

level: { width: side, depth: side }

inputs:
  move: stick
  run: button
  jump: button

events:
  hurt: { amount: int }

kinds:
  player: player.yaml
  guard: guard.yaml

players: { kind: player, at: anywhere }
spawn: { kind: guard, at: anywhere, count: guards }
