# Has one of everything that the C API and the C# package carry.
game: yard
parameters: { weather: [dry, wet], rounds: { type: int, initial: 3 } }
tables: { tools: { rows: { rake: { weight: 2 }, hoe: { weight: 3 } }, visible: weight } }
level:
  width: 200
  depth: 100
  boxes: [{ at: [0, 0, 20], size: [4, 2, 1], colour: 857f76 }]
  entities:
    gate: { kind: gate, at: [-5, 0, 5], yaw: 90, blocker: { size: [2, 3, 0.5], colour: 8a5a2b } }
inputs: { move: stick, lean: axis, wave: button, aim: angle, cursor: point, target: entity }
events:
  said: { text: text, loud: bool, times: int, at: vector }
messages:
  say: { with: { text: { type: text, max: 40 }, loud: bool, times: int, at: vector, mood: [calm, cross] } }
kinds:
  hero: hero.yaml
  gate: gate.yaml
  flag: flag.yaml
players:
  parameters: { name: { type: text, max: 24 } }
  kind: hero
  at: [0, 0, 0]
  with: { name: join.name }
  predict: true
