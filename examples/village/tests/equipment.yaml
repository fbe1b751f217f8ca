- scenario: What a hero wears adds to its attack and defence, and what it takes off goes in its bag
  cast:
    ada: { join: { name: Ada }, with: { bag: { dagger: 1, sword: 1, mail: 1 } } }
  steps:
    - expect: [ada.attack == 4, ada.defence == 0]
    - send: { event: use_item, from: ada, with: { item: dagger } }
    - send: { event: use_item, from: ada, with: { item: mail } }
    - expect: [ada.attack == 8, ada.defence == 4, ada.swing_time == 0.4s, size(ada.bag) == 1]
    - send: { event: use_item, from: ada, with: { item: sword } }
    - expect: [ada.attack == 13, "ada.worn[weapon] == sword", "ada.bag[dagger] == 1"]
    - send: { event: use_item, from: ada, with: { item: axe } }
    - expect: ada.worn[weapon] == sword

- scenario: Food heals, and a rat's tail does not
  cast:
    ada: { join: { name: Ada }, with: { health: 50, bag: { cheese: 1, rat_tail: 1 } } }
  steps:
    - wait: 0.1s
    - send: { event: use_item, from: ada, with: { item: cheese } }
    - send: { event: use_item, from: ada, with: { item: rat_tail } }
    - expect: [ada.health == 70, size(ada.bag) == 1, "ada.bag[rat_tail] == 1"]

- scenario: A weapon sets the time between swings
  set: { level: cave, spawn: none }
  cast:
    ada: { join: { name: Ada }, at: [0, 0, -10], with: { worn: { weapon: troll_club } } }
    foe: { spawn: troll, at: [0, 0, -8] }
  steps:
    - tap: { ada: attack }
    - { expect: foe.health == 574, within: 0.4s }
    - wait: 0.6s
    - tap: { ada: attack }
    - { expect: foe.health == 574, for: 0.7s }
    - tap: { ada: attack }
    - { expect: foe.health == 548, within: 0.4s }
