- scenario: One hero sells to another
  cast:
    ada: { join: { name: Ada }, at: [0, 0, 0] }
    bo: { join: { name: Bo }, at: [2, 0, 0] }
  always: [ada.gold + bo.gold == 100, "ada.bag[bread] + bo.bag[bread] == 4"]
  steps:
    - wait: 0.1s
    - send: { event: offer, from: ada, with: { to: bo, item: bread, count: 2, price: 7 } }
    - { expect: "bo.notice == 'Ada offers 2 × Bread for 7 gold. Accept?'", within: 0.2s }
    - send: { event: accept, from: bo }
    - expect: [ada.gold == 57, "bo.bag[bread] == 4", in(bo.Free)]

- scenario: A seller who leaves on the tick of the sale takes none of the buyer's gold
  cast:
    ada: { join: { name: Ada }, at: [0, 0, 0] }
    bo: { join: { name: Bo }, at: [2, 0, 0] }
  always: [bo.gold == 50, "bo.bag[bread] == 2"]
  steps:
    - wait: 0.1s
    - send: { event: offer, from: ada, with: { to: bo, item: bread, price: 30 } }
    - { expect: in(bo.Considering), within: 0.2s }
    - send: { event: accept, from: bo }
    - remove: ada
    - expect: in(bo.Free)

- scenario: An offer cannot be swapped for a worse one, and lapses
  cast:
    ada: { join: { name: Ada }, at: [0, 0, 0] }
    bo: { join: { name: Bo }, at: [2, 0, 0] }
  steps:
    - wait: 0.1s
    - send: { event: offer, from: ada, with: { to: bo, item: bread, price: 1 } }
    - wait: 1s
    - send: { event: offer, from: ada, with: { to: bo, item: bread, price: 50 } }
    - { expect: bo.offer.price == 1, for: 1s }
    - { expect: in(bo.Free), within: 15s }
