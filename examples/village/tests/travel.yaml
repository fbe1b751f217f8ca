- scenario: The town's gate leads to the cave
  cast:
    ada: { join: { name: Ada }, at: [0, 0, 12] }
  steps:
    - { expect: ada.destination == none, for: 0.5s }
    - input: { ada: { move: [0, 0, 1] } }
    - { expect: ada.destination == cave, within: 2s }

- scenario: The cave's gate leads back, and a hero who comes through starts clear of it
  set: { level: cave }
  cast:
    ada: { join: { name: Ada, by_gate: true } }
  steps:
    - { expect: ada.destination == none, for: 1s }
    - input: { ada: { move: [0, 0, -1] } }
    - place: { ada: [0, 0, -23] }
    - { expect: ada.destination == town, within: 2s }
