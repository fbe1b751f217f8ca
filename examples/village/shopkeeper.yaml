# Heroes buy from its bag and sell into it. See "deal" in hero.yaml.
behaviour: shopkeeper
animator: body.yaml

variables:
  name: { type: text, initial: Maren, visible_to: all }
  gold: { type: int, initial: 2000, min: 0 }
  bag: { type: map, key: items, of: int, max: 40, visible_to: all }

actions:
  restock:
    for: item in items where bag[item] < item.stock
    do:
      set:
        bag[item]: item.stock

enter: restock
transitions:
  - { every: 2min, run: restock }
  - event: talk
    run:
      - let: { bargain: pick(item in bag) }
      - emit: { event: said, to: event.sender, with: { speaker: name, line: format(lines.shop.text) } }
