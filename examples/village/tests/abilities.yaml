- scenario: An ability costs mana, and has a cooldown of its own
  cast:
    ada: { join: { name: Ada }, with: { health: 10 } }
  steps:
    - wait: 0.1s
    - send: { event: cast, from: ada, with: { ability: mend } }
    - expect: [ada.health == 30, ada.mana == 30]
    - send: { event: cast, from: ada, with: { ability: mend } }
    - expect: "ada.notice == 'Mend is not ready, or you lack the mana.'"
    - send: { event: cast, from: ada, with: { ability: war_cry } }
    - expect: contains(ada.effects, rage)
    - { expect: [ada.health == 60, "not contains(ada.effects, renewal)"], within: 7s }

- scenario: A buff stacks up to its most, and all its stacks end together
  cast:
    ada: { join: { name: Ada }, with: { bag: { ale: 4 } } }
  steps:
    - wait: 0.1s
    - send: { event: use_item, from: ada, with: { item: ale } }
    - { expect: ada.attack == 7, for: 5s }
    - send: { event: use_item, from: ada, with: { item: ale } }
    - send: { event: use_item, from: ada, with: { item: ale } }
    - send: { event: use_item, from: ada, with: { item: ale } }
    - { expect: ["ada.effects[rage].stacks == 3", ada.attack == 13, ada.defence == -3], for: 11.9s }
    - { expect: [size(ada.effects) == 0, ada.attack == 4], within: 0.2s }

- scenario: Swift tea makes a hero faster
  cast:
    ada: { join: { name: Ada }, with: { bag: { swift_tea: 1 } } }
  steps:
    - input: { ada: { move: [0, 0, -1] } }
    - { expect: ada.speed == 5, within: 0.2s }
    - send: { event: use_item, from: ada, with: { item: swift_tea } }
    - { expect: ada.speed == 7, within: 0.2s }
    - input: { ada: { move: [0, 0, 0] } }
    - { expect: in(ada.Stand), within: 0.2s }

- scenario: Frost nova hurts and chills every monster near, and a spider's bite poisons
  set: { level: cave, spawn: none }
  cast:
    ada: { join: { name: Ada }, at: [0, 0, -10] }
    biter: { spawn: spider, at: [0, 0, -7] }
    brute: { spawn: goblin, at: [4, 0, -10] }
  steps:
    - wait: 0.1s
    - send: { event: cast, from: ada, with: { ability: frost_nova } }
    - { expect: [biter.health == 23, brute.health == 39, biter.haste == 0.75], within: 0.1s }
    - { expect: "ada.effects[poison].stacks == 2", within: 4s }
    - { states: { ada: [Dead, Alive] }, within: 20s }
    - expect: [size(ada.effects) == 0, ada.gold == 50]
    - { expect: ada.playing.Move, within: 0.5s }
