# Has each kind of data that a client can be sent, a saved variable, and two levels.
game: market
tables:
  items:
    rows:
      sword: { name: "<b>Iron</b> sword", price: 50, slot: hand, margin: 9 }
      herb: { name: Herb, price: 2, slot: belt, margin: 1 }
    columns: { slot: [hand, belt] }
    visible: [name, price, slot]
levels:
  town: { width: 30, depth: 30 }
  cave: { width: 12, depth: 12 }
inputs: { move: stick }
events:
  bought: { bag: { type: list, of: { item: items, count: int }, max: 8 } }
messages:
  buy: { with: { item: items, count: { type: int, initial: 1 } } }
  write: { with: { words: { type: text, max: 400 } } }
  descend: {}
kinds: { trader: trader.yaml }
players: { kind: trader, predict: true }
