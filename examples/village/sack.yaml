# Loot. It is the killer's at first, and only they see what is in it. Then it is anyone's.
behaviour: sack

variables:
  bag: { type: map, key: items, of: int, max: 20, visible_to: owner }

senses:
  finder: { sight: { notices: hero, range: 1.5 } }

noticeable: false
transitions:
  - { after: 20s, run: { set: { owner: nobody } } }
  - { after: 60s, run: remove }
  - when: finder.visible and size(bag) > 0 and (owner == nobody or owner == finder)
    cooldown: 1s
    run:
      exchange:
        do:
          for: item, count in bag
          do: { give: { who: finder, item: item, count: count } }
        then: [{ emit: { event: looted, to: finder, with: { found: bag } } }, { clear: bag }, remove]
