# A small online RPG: a town with a shop and an elder, and a cave with monsters and a troll.
# Heroes keep their gold, bag, equipment and quests from one visit to the next.
game: village

settings: { max_players: 32 }
tuning:
  reach: 3 # How near a hero must be to talk, shop or trade.
  sell_share: 0.5 # Of an item's price.

tables:
  items:
    file: tables/items.csv
    columns: { slot: [weapon, armour, charm], buff: buffs }
    visible: [name, price, slot, swing_time]
  buffs:
    file: tables/buffs.csv
    visible: [name, speed, health]
  abilities:
    file: tables/abilities.csv
    columns: { on_self: buffs, on_foes: buffs }
    visible: [name, mana]
  monsters: { file: tables/monsters.csv, columns: { kind: kind, inflicts: buffs } }
  loot: { file: tables/loot.csv, columns: { monster: monsters, item: items } }
  quests:
    file: tables/quests.csv
    columns: { wants: items, gives: items }
    visible: [name]
  lines: tables/lines.yaml

libraries: [inventory.yaml]

levels:
  town:
    width: 44
    depth: 44
    boxes:
      - { at: [0, 0, 0], size: [44, 0.05, 44], colour: 6f8f4e }
      - { at: [-9, 0, 3], size: [5, 3.5, 7], colour: b08a5a }
      - { at: [9, 0, 3], size: [5, 4.5, 7], colour: c9b48a }
      - { at: [-10, 0, -10], size: [6, 3, 5], colour: 9c7b55 }
      - { at: [0, 0, 20], size: [14, 5, 3], colour: 77736b }
    points: { start: [0, 0, -4], arrival: [0, 0, 12] }
    entities:
      shopkeeper: { kind: shopkeeper, at: [-5, 0, 2], yaw: 90 }
      elder: { kind: elder, at: [5, 0, 2], yaw: 270 }
      gate: { kind: gate, at: [0, 0, 17.5], with: { leads_to: cave } }
  cave:
    width: 28
    depth: 60
    boxes:
      - { at: [0, 0, 0], size: [28, 0.05, 60], colour: 4a4642 }
      - { at: [-13, 0, 0], size: [2, 3, 60], colour: 5f5a54 }
      - { at: [13, 0, 0], size: [2, 3, 60], colour: 5f5a54 }
      - { at: [-7.5, 0, 6], size: [9, 3, 3], colour: 5f5a54 }
      - { at: [7.5, 0, 6], size: [9, 3, 3], colour: 5f5a54 }
    points: { start: [0, 0, -22], arrival: [0, 0, -22] }
    entities:
      gate: { kind: gate, at: [0, 0, -27], with: { leads_to: town } }
    spawn:
      - { kind: den, at: [-7, 0, -4] }
      - { kind: den, at: [7, 0, -2] }
      - { kind: troll, at: [0, 0, 22], yaw: 180 }

inputs:
  move: stick
  aim: angle
  attack: button
  use: button

messages:
  buy: { with: { item: items, count: { type: int, initial: 1, min: 1, max: 99 } } }
  sell: { with: { item: items, count: { type: int, initial: 1, min: 1, max: 99 } } }
  use_item: { with: { item: items } }
  cast: { with: { ability: abilities } }
  offer:
    with:
      to: entity
      item: items
      count: { type: int, initial: 1, min: 1, max: 99 }
      price: { type: int, min: 0, max: 100000 }
  accept: {}

events:
  hurt: { amount: float, by: entity, buff: buffs, threat: float }
  talk: {}
  offered: { item: items, count: int, price: int }
  # For clients.
  said: { speaker: text, line: { type: text, max: 300 } }
  looted: { found: { type: map, key: items, of: int, max: 20 } }

kinds:
  hero: hero.yaml
  shopkeeper: { behaviour: shopkeeper.yaml, look: { colour: d9a441 } }
  elder: { behaviour: elder.yaml, look: { colour: e8e4da } }
  gate: { behaviour: gate.yaml, look: { shape: cylinder, size: [3, 3, 3], colour: 7fc4ff, opacity: 0.5 } }
  den: { behaviour: den.yaml, look: { shape: cylinder, size: [2.5, 0.15, 2.5], colour: 2b2723 } }
  sack: { behaviour: sack.yaml, look: { shape: sphere, size: [0.6, 0.6, 0.6], colour: c9a55c } }
  rat:
    behaviour: monster.yaml
    tuning: { stats: monsters.rat }
    look: { shape: sphere, size: [0.5, 0.5, 0.9], colour: 8a7f76 }
  spider:
    behaviour: monster.yaml
    tuning: { stats: monsters.spider }
    look: { shape: sphere, size: [1, 0.6, 1], colour: 3d2f4f }
  goblin: { behaviour: monster.yaml, tuning: { stats: monsters.goblin }, look: { colour: 6f9a3c } }
  troll:
    behaviour: troll.yaml
    always_in_view: true
    look: { size: [1.8, 3.4, 1.8], colour: 56705f }

players:
  parameters:
    name: { type: text, initial: Stranger, min: 1, max: 24 }
    by_gate: { type: bool, trusted: true }
  kind: hero
  at: if(join.by_gate, level.arrival, level.start) + [random(-2, 2), 0, 0]
  with: { name: join.name }
  predict: true
