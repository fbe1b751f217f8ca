# A dungeon for up to four players. Say that you are ready, pull the lever, and slay the warlord.
game: dungeon

settings: { max_players: 4 }
tuning:
  wall: 2.6
  spread: 4 # How far to either side of its class's point a hero may start.

level:
  width: 30
  depth: 66
  boxes:
    - { at: [0, 0, 0], size: [30, 0.05, 66], colour: 5d5a57 }
    # The entry hall, with the door in its north wall.
    - { at: [0, 0, -32], size: [15, wall, 1] }
    - { at: [-7, 0, -24.5], size: [1, wall, 14] }
    - { at: [7, 0, -24.5], size: [1, wall, 14] }
    - { at: [-7.25, 0, -17], size: [10.5, wall, 1] }
    - { at: [7.25, 0, -17], size: [10.5, wall, 1] }
    # The guardroom, with pillars to hide from arrows behind.
    - { at: [-12, 0, -6], size: [1, wall, 21] }
    - { at: [12, 0, -6], size: [1, wall, 21] }
    - { at: [-5, 0, -10], size: [1.6, 3.4, 1.6], colour: 857f76 }
    - { at: [5, 0, -10], size: [1.6, 3.4, 1.6], colour: 857f76 }
    - { at: [-5, 0, -2], size: [1.6, 3.4, 1.6], colour: 857f76 }
    - { at: [5, 0, -2], size: [1.6, 3.4, 1.6], colour: 857f76 }
    # The trapped passage.
    - { at: [-8.25, 0, 7.5], size: [10.5, wall, 6], colour: 7b756c }
    - { at: [8.25, 0, 7.5], size: [10.5, wall, 6], colour: 7b756c }
    # The warlord's hall.
    - { at: [-13, 0, 21], size: [1, wall, 21] }
    - { at: [13, 0, 21], size: [1, wall, 21] }
    - { at: [0, 0, 32], size: [27, wall, 1] }
    - { at: [0, 0, 30.5], size: [3, 3.6, 2], colour: 6e2f2a }
  points:
    knights_start: [-0.4, 0, -26]
    archers_start: [0, 0, -26.4]
    throne: [0, 0, 26]
  entities:
    door: { kind: door, at: [0, 0, -17], blocker: { size: [4, wall, 0.4], colour: 7a5a3c } }
    lever: { kind: lever, at: [3, 0, -26], with: { opens: level.door } }
    dummy: { kind: dummy, at: [0, 0, -21], yaw: 180 }
    spikes: { kind: trap, at: [0, 0, 7.5] }

inputs:
  move: stick
  aim: angle
  cursor: point
  go: button
  attack: button
  use: button
  roll: button

messages:
  ready: { per_second: 2 }
  chat: { with: { text: text }, per_second: 1, burst: 3 }

events:
  hurt: { amount: float, push: vector, by: entity }
  heal: { amount: float }
  # For clients.
  said: { name: text, text: text }
  joined: { player: entity }
  cut_off: { name: text, kills: int }
  # For the host, and the scores for clients too.
  round_over: { won: bool, seconds: float }
  score: { name: text, kills: int }

room: rounds.yaml
kinds:
  knight: { behaviour: knight.yaml, always_in_view: true }
  archer: { behaviour: archer.yaml, always_in_view: true }
  skeleton: { behaviour: skeleton.yaml, look: { colour: d9d2bd } }
  bowman: { behaviour: bowman.yaml, look: { colour: 8a9a5b } }
  warlord:
    behaviour: warlord.yaml
    always_in_view: true
    body: { radius: 0.9, height: 3.4, solid: true }
    look: { colour: a8322a }
  dummy: { behaviour: dummy.yaml, look: { colour: c9a55c } }
  arrow: { behaviour: arrow.yaml, look: { shape: box, size: [0.07, 0.07, 0.9], colour: f2e3b3 } }
  quake:
    behaviour: quake.yaml
    look: { shape: cylinder, size: [7, 0.08, 7], colour: ff4422, opacity: 0.45 }
  potion: { behaviour: potion.yaml, look: { shape: sphere, size: [0.6, 0.6, 0.6], colour: 4be07a } }
  trap: { behaviour: trap.yaml, look: { shape: box, size: [3, 0.06, 4], colour: b5532a } }
  lever:
    behaviour: lever.yaml
    look: { shape: cylinder, size: [0.25, 1.2, 0.25], colour: e0b83a }
  door: door.yaml

players:
  parameters:
    name: { type: text, initial: Stranger, min: 1, max: 24 }
    class: [knight, archer]
  kind: join.class
  at: >-
    if(join.class == knight, level.knights_start, level.archers_start)
    + spread * vector(random(-1, 1), 0, random(-0.5, 0.5))
  with: { name: join.name }
  predict: true
