# Uses all that can reach a client, for the native and WebAssembly builds to be compared on.
game: zoo
settings: { view_radius: 9 }
tables: { keys: { rows: { brass: { teeth: 3 }, iron: { teeth: 5 } }, visible: teeth } }
level:
  width: 30
  depth: 30
  entities:
    gate: { kind: gate, at: [-13, 0, 13], yaw: 90, blocker: { size: [2, 3, 0.5], colour: 8a5a2b } }
inputs: { move: stick, lean: axis, jump: button, aim: angle, cursor: point, target: entity }
events:
  roar:
    {
      loudness: float,
      times: int,
      awake: bool,
      mood: [calm, cross],
      den: vector,
      friend: entity,
      motto: text,
    }
  clang: { ring: { type: list, of: keys, max: 4 } }
messages:
  shout: { with: { words: { type: text, max: 8 }, mood: [calm, cross] } }
kinds:
  visitor:
    {
      behaviour: visitor.yaml,
      look: { shape: sphere, size: [1, 2, 1], colour: 2f8fe0, opacity: 0.5 },
    }
  gate: gate.yaml
  beast: beast.yaml
players:
  parameters: { name: { type: text, max: 8 } }
  kind: visitor
  predict: true
  at: [0, 0, 0]
  with: { name: join.name }
spawn:
  - { kind: beast, at: [2, 0, 2], count: 4 }
