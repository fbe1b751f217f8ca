- scenario: A hero buys from the shop, and sells back at half the price
  cast:
    ada: { join: { name: Ada }, at: [-3, 0, 2] }
  always: ada.gold + level.shopkeeper.gold == 2050
  steps:
    - wait: 0.1s
    - send: { event: buy, from: ada, with: { item: sword } }
    - expect: ["ada.bag[sword] == 1", ada.gold == 5, "level.shopkeeper.bag[sword] == 1"]
    - send: { event: sell, from: ada, with: { item: sword } }
    - expect: ["not contains(ada.bag, sword)", ada.gold == 27]

- scenario: Nothing changes hands without the gold, the goods or the shopkeeper
  cast:
    ada: { join: { name: Ada }, at: [-3, 0, 2] }
  always: [ada.gold == 50, size(ada.bag) == 1]
  steps:
    - wait: 0.1s
    - send: { event: buy, from: ada, with: { item: axe } }
    - send: { event: buy, from: ada, with: { item: rat_tail } }
    - send: { event: sell, from: ada, with: { item: bread, count: 3 } }
    - expect: ["level.shopkeeper.bag[axe] == 1", "ada.notice != ''"]
    - place: { ada: [0, 0, -15] }
    - wait: 0.1s
    - send: { event: buy, from: ada, with: { item: apple } }
    - { expect: "ada.notice == ''", within: 5s }

- scenario: A hero with a full bag keeps its gold
  cast:
    ada: { join: { name: Ada }, at: [-3, 0, 2] }
  steps:
    - set:
        ada.bag: { stick: 1, dagger: 1, sword: 1, axe: 1, tunic: 1, jerkin: 1, mail: 1, bread: 1,
          cheese: 1, stew: 1, potion: 1, ale: 1, silk: 1, garnet: 1, rat_tail: 1, tin_ring: 1,
          swift_tea: 1, bark_tonic: 1, goblin_ear: 1, copper_ore: 1 }
    - wait: 0.1s
    - send: { event: buy, from: ada, with: { item: apple } }
    - expect: [full(ada.bag), ada.gold == 50]
    - send: { event: buy, from: ada, with: { item: bread } }
    - expect: ["ada.bag[bread] == 2", ada.gold == 48]

- scenario: The shop is restocked, and its keeper talks to one customer
  cast:
    ada: { join: { name: Ada }, at: [-3, 0, 2] }
  steps:
    - wait: 0.1s
    - send: { event: buy, from: ada, with: { item: bread, count: 20 } }
    - tap: { ada: use }
    - { expect: ["not contains(level.shopkeeper.bag, bread)", emitted.said == 1], within: 0.2s }
    - { expect: "level.shopkeeper.bag[bread] == items.bread.stock", within: 2min }
