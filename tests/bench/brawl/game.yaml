# Fighters, one to every 100 square metres, none of whom ever rests. Size it with --set fighters=N.
game: brawl

settings:
  position_tolerance: 0.1

tuning:
  fighters: 10000
  side: max(sqrt(100 * fighters), 1)

level: { width: side, depth: side }

inputs:
  move: stick
  run: button
  jump: button

events:
  hurt: { amount: int }

kinds:
  player: ../../../examples/crowd/player.yaml
  fighter: fighter.yaml

players: { kind: player, at: anywhere }
spawn: { kind: fighter, at: anywhere, count: fighters }
