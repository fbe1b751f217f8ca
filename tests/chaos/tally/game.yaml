# Each room tells its host a numbered series of events, whose values depend on the players' inputs.
game: tally

settings: { tick_rate: 10, resume_grace: 6s, max_spawned: 1 }
level: { width: 10, depth: 10 }
inputs: { jump: button }

events:
  press: {}
  count: { tag: int, number: int, presses: int, chain: int }

kinds: { player: player.yaml }
room: counter.yaml
players: { kind: player }
