# A keep with two guards and their captain. Beat them all before the time is up.
game: keep

parameters:
  difficulty: [normal, easy, hard] # Each room has its own.

tuning:
  might: if(difficulty == hard, 2, if(difficulty == easy, 0.5, 1))
  half: 16 # From the middle of the yard to a wall.
  wall: 3.2

level:
  width: 80
  depth: 80
  boxes:
    # The curtain wall, with a gate in its south side.
    - { at: [0, 0, half], size: [2 * half, wall, 1] }
    - { at: [-half, 0, 0], size: [1, wall, 2 * half] }
    - { at: [half, 0, 0], size: [1, wall, 2 * half] }
    - { at: [-10, 0, -half], size: [12, wall, 1] }
    - { at: [10, 0, -half], size: [12, wall, 1] }
    - { at: [-3.4, 0, -half], size: [1.8, 5.2, 1.8], colour: 857f76 }
    - { at: [3.4, 0, -half], size: [1.8, 5.2, 1.8], colour: 857f76 }
    - { at: [0, 3.8, -half], size: [5, 0.9, 1.2], colour: 7a5a3c }
    # Its towers.
    - { at: [-half, 0, -half], size: [3.6, 5.6, 3.6], colour: 857f76 }
    - { at: [half, 0, -half], size: [3.6, 5.6, 3.6], colour: 857f76 }
    - { at: [-half, 0, half], size: [3.6, 5.6, 3.6], colour: 857f76 }
    - { at: [half, 0, half], size: [3.6, 5.6, 3.6], colour: 857f76 }
    # A wall to be chased round, the barracks, the captain's platform, and crates to jump on.
    - { at: [0, 0, 1], size: [9, 2.6, 0.8], colour: aaa08c }
    - { at: [11.5, 0, 12], size: [6, 3.8, 5], colour: a8623f }
    - { at: [13, 0, 0], size: [5, 2.4, 10], colour: 8f8a80 }
    - { at: [-13, 0, -3], size: [2, 1.2, 2], yaw: 15, colour: b08850 }
    - { at: [-13.4, 0, -0.6], size: [2, 2.3, 2], colour: 9c7644 }
    - { at: [-11, 0, -29], size: [2.4, 1, 1.8], yaw: 35, colour: 8b8f88 }
  ramps:
    - { from: [13, 0, -12], to: [13, 2.4, -5], width: 3, colour: 9c7644 }
  points:
    camp: [0, 0, -33] # Out of sight of the guard whose beat comes through the gate.
    barracks: [6, 0, 12]
  routes:
    yard: [[-8, 0, -8], [0, 0, -18], [8, 0, -8], [8, 0, 6], [-8, 0, 8]]
    outside: [[22, 0, 22], [22, 0, -8], [22, 0, 22], [-22, 0, 22]]
    platform: [[13, 2.4, -3], [13, 2.4, 3], [7, 0, -12], [13, 2.4, 3]]

inputs:
  move: stick
  run: button
  jump: button
  attack: button

events:
  hurt: { amount: float }

room: rounds.yaml
kinds:
  player: player.yaml
  guard: guard.yaml
  captain: { behaviour: guard.yaml, tuning: { patrol_speed: 2, sight: 13, damage: 20 * might } }
  goblin: goblin.yaml
  lift:
    behaviour: lift.yaml
    body: { box: [2.4, 0.3, 2.4], solid: true, gravity: 0 }
    look: { colour: 7a5a3c }

players:
  kind: player
  at: level.camp + vector(random(-4, 4), 0, random(-2, 2))
  predict: true
spawn:
  - { kind: guard, at: [-8, 0, 8], yaw: 180, with: { beat: yard } }
  - { kind: guard, at: [-22, 0, 22], with: { beat: outside } }
  - { kind: captain, at: [13, 2.4, 3], with: { beat: platform } }
  - { kind: goblin, at: [-11, 0, -22] }
  - { kind: lift, at: [11.5, -0.25, 8.25] }
