- scenario: A monster's loot is its killer's
  set: { level: cave, spawn: none }
  cast:
    ada: { join: { name: Ada }, at: [0, 0, -25] }
    bo: { join: { name: Bo }, at: [5, 0, 15] }
    foe: { spawn: spider, at: [5, 0, 16] }
    drop: { find: sack }
  steps:
    - send: { event: hurt, to: foe, with: { amount: 99, by: ada } }
    - { expect: [drop.owner == ada, size(drop.bag) == 1], within: 0.2s }
    - { expect: size(bo.bag) == 1, for: 2s }
    - place: { ada: drop.position }
    - { expect: [emitted.looted == 1, not drop.exists], within: 0.2s }
    - expect: ada.bag[silk] + ada.bag[fang_blade] > 0

- scenario: Loot that is left lying is anyone's, and then goes
  set: { level: cave, spawn: none }
  cast:
    ada: { join: { name: Ada }, at: [0, 0, -22] }
    bo: { join: { name: Bo }, at: [5, 0, 15] }
    near: { spawn: sack, at: [5, 0, 16], with: { owner: ada, bag: { garnet: 1 } } }
    far: { spawn: sack, at: [-5, 0, 16], with: { owner: ada, bag: { garnet: 1 } } }
  steps:
    - { expect: near.exists, for: 19s }
    - { expect: "bo.bag[garnet] == 1", within: 2s }
    - { expect: not far.exists, within: 41s }

- scenario: A den keeps two monsters about
  set: { level: cave, spawn: none }
  cast:
    lair: { spawn: den, at: [0, 0, 15] }
  always: count.troll == 0
  steps:
    - { expect: full(lair.brood), within: 11s }
    - { expect: count.rat + count.spider + count.goblin == 2, for: 10s }
    - send: { event: hurt, to: "lair.brood[0]", with: { amount: 99 } }
    - { expect: count.rat + count.spider + count.goblin == 1, within: 3s }
    - { expect: count.rat + count.spider + count.goblin == 2, within: 5s }
