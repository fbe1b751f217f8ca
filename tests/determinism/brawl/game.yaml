# Two teams lob stones through a gate that keeps opening and closing.
game: brawl
level:
  width: 30
  depth: 30
  boxes:
    - { at: [-7, 0, 0], size: [10, 3, 0.5] }
    - { at: [7, 0, 0], size: [10, 3, 0.5] }
  ramps: { from: [-10, 0, 4], to: [-10, 2, 10], width: 3 }
  entities:
    gate: { kind: gate, at: [0, 0, 0], yaw: 10, blocker: { size: [4.6, 3, 0.3] } }
inputs: { move: stick, aim: angle }
events: { struck: { push: vector } }
kinds: { fighter: fighter.yaml, stone: stone.yaml, gate: gate.yaml, player: player.yaml }
players: { kind: player, at: [0, 0, -3] }
spawn:
  - { kind: fighter, at: anywhere, count: 4, with: { team: 1 } }
  - { kind: fighter, at: anywhere, count: 4, with: { team: 2 } }
