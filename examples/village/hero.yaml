behaviour: hero
animator: body.yaml

tuning: { pace: 5, fists: 4, punch_time: 0.6s }

variables:
  name: { type: text, visible_to: all }
  team: { type: enum, choices: [heroes, monsters], initial: heroes }
  mana: { type: float, initial: 50, min: 0, max: 50, visible_to: owner }
  gold: { type: int, initial: 50, min: 0, visible_to: owner, saved: true }
  bag: { type: map, key: items, of: int, max: 20, initial: { bread: 2 }, visible_to: owner, saved: true }
  worn: { type: map, key: [weapon, armour, charm], of: items, max: 3, visible_to: all, saved: true }
  journal: { type: map, key: quests, of: [begun, finished], max: 50, visible_to: owner, saved: true }
  ready_at: { type: map, key: abilities, of: float, max: 16 }
  offer: { type: { from: entity, item: items, count: int, price: int } }
  notice: { type: text, max: 200, visible_to: owner }
  shop: { type: entity, kind: shopkeeper }
  moving: { type: bool, on_when: length(input.move) > 0.2, off_when: length(input.move) < 0.05 }

define:
  weapon_in_hand: worn[weapon]
  attack: fists + attack_bonus + sum(slot, item in worn by item.attack)
  armour: sum(slot, item in worn by item.defence)
  swing_time: if(weapon_in_hand == none, punch_time, weapon_in_hand.swing_time)
  can_cast(ability): ability != none and mana >= ability.mana and time >= ready_at[ability]

actions:
  notify(line):
    - set: { notice: format(line.text) }
    - cancel: clear_notice
    - send: { event: clear_notice, delay: 4s }

  deal(seller, buyer, price):
    exchange:
      do:
        sale: { seller: seller, buyer: buyer, item: event.item, count: event.count, price: price }
      else: { notify: lines.no_deal }

  find_shop: { find: { sphere: reach, kinds: shopkeeper, nearest: shop } }

  wear(item):
    exchange:
      do:
        - take: { who: self, item: item, count: 1 }
        - if: contains(worn, item.slot)
          then: { give: { who: self, item: "worn[item.slot]", count: 1 } }
        - set:
            worn[item.slot]: item
      else: { notify: lines.cannot_use }

  consume(item):
    exchange:
      do:
        - require: item.heals > 0 or item.buff != none
        - take: { who: self, item: item, count: 1 }
      then: [{ set: { health: health + item.heals } }, { add_buff: item.buff }]
      else: { notify: lines.cannot_use }

  strike(victim, amount, buff, threat):
    send:
      event: hurt
      to: victim
      with: { amount: amount, by: self, buff: buff, threat: threat }

  cast(ability):
    - set:
        mana: mana - ability.mana
        health: health + ability.heals
        ready_at[ability]: time + ability.cooldown
    - add_buff: ability.on_self
    - if: ability.radius > 0
      then:
        find:
          sphere: ability.radius
          team: other
          each:
            strike: { victim: other, amount: ability.damage, buff: ability.on_foes, threat: ability.threat }

transitions:
  - { event: clear_notice, run: { set: { notice: "''" } } }

states:
  Alive:
    include: mortal.yaml
    rates: { mana: 2 }
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
      - when: input.use.pressed
        run: { find: { sphere: reach, kinds: [elder, shopkeeper], each: { send: { event: talk, to: other } } } }
      - event: buy
        run: [find_shop, { deal: { seller: shop, buyer: self, price: event.item.price * event.count } }]
      - event: sell
        run:
          - find_shop
          - deal: { seller: self, buyer: shop, price: floor(event.item.price * sell_share) * event.count }
      - { event: use_item, when: event.item.slot != none, run: { wear: event.item } }
      - { event: use_item, run: { consume: event.item } }
      - { event: cast, when: can_cast(event.ability), run: { cast: event.ability } }
      - { event: cast, run: { notify: lines.cannot_cast } }
      - event: offer
        when: event.to != self
        run:
          send: { event: offered, to: event.to, with: { item: event.item, count: event.count, price: event.price } }
    parallel: true
    states:
      Legs:
        states:
          Stand: { transitions: { to: Walk, when: moving } }
          Walk:
            do: { move: { direction: input.move, speed: pace * haste } }
            transitions: { to: Stand, when: not moving }

      Arms:
        do: { face: position + direction(input.aim) }
        transitions:
          - { when: input.attack.pressed, cooldown: swing_time, run: { trigger: Attack } }
          - event: clip.hit
            run:
              find:
                cone: 2.5
                angle: 120
                team: other
                each: { strike: { victim: other, amount: attack, buff: weapon_in_hand.buff, threat: 1 } }

      # Only the hero's own player learns that it has an offer. While one stands, no other can take
      # its place, so what is accepted is what was shown.
      Trade:
        visible_to: owner
        states:
          Free:
            transitions:
              - event: offered
                to: Considering
                run:
                  set:
                    offer: { from: event.sender, item: event.item, count: event.count, price: event.price }
          Considering:
            enter: [{ cancel: clear_notice }, { set: { notice: format(lines.offer.text) } }]
            exit: { set: { notice: "''" } }
            transitions:
              - { to: Free, after: 15s }
              - event: accept
                to: Free
                run:
                  exchange:
                    do:
                      - require: distance(self, offer.from) <= 2 * reach
                      - sale: { seller: offer.from, buyer: self, item: offer.item, count: offer.count, price: offer.price }
                    else: { notify: lines.no_deal }

  Dead:
    noticeable: false
    enter: [{ set: { Dead: true } }, { notify: lines.dead }]
    exit: [{ set: { Dead: false, health: 100 } }, { teleport: home }]
    transitions: { to: Alive, after: 4s }
