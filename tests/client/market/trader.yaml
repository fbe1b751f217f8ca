behaviour: trader
variables:
  bag: { type: list, of: { item: items, count: int }, max: 8, visible_to: owner, saved: true }
  tally: { type: map, key: items, of: int, max: 2, visible_to: all }
  moods: { type: list, of: [calm, cross], max: 4, initial: [cross, calm], visible_to: all }
  held: { type: items, visible_to: all }
  last: { type: { item: items, at: vector }, visible_to: all }
  letter: { type: text, max: 400, visible_to: all }
do: { move: { direction: input.move, speed: 3 } }
transitions:
  - event: buy
    run:
      - append: { to: bag, value: { item: event.item, count: event.count } }
      - set:
          "tally[event.item]": tally[event.item] + event.count
          held: event.item
          last: { item: event.item, at: [1, 2, 3] }
      - emit: { event: bought, to: self, with: { bag: bag } }
  - { event: write, run: { set: { letter: event.words } } }
  - { event: descend, run: { travel: { to: cave } } }
