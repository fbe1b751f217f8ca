behaviour: trader
variables:
  gold: { type: int, initial: 40, min: 0, visible_to: all }
  stall: { type: list, of: { good: goods, until: float }, max: 8, visible_to: all }
  favours: { type: map, key: entity, of: int, max: 4, visible_to: owner }
  shown: { type: list, of: goods, max: 8 }
  cry: { type: text, max: 80 }
senses:
  customer: { sight: { notices: trader, range: 12 } }
define:
  worth: sum(s in stall by s.good.price)
actions:
  stock(good):
    append: { to: stall, value: { good: good, until: time + good.keeps } }
transitions:
  - when: any(s in stall where s.until <= time)
    run: { erase: s in stall where s.until <= time }
  - every: 7 ticks
    run:
      - stock: pick(g in goods by g.weight)
      - shuffle: stall
      - sort: s in stall by -s.good.price
      - if: cries
        then:
          set:
            cry: format('{size(stall)} wares, worth {worth}')
      - clear: shown
      - for: s in stall
        do: { append: { to: shown, value: s.good } }
      - send: { event: offer, to: customer, with: { wares: shown } }
  - event: offer
    when: contains(event.wares, silk) or gold > 40
    run:
      - let: { seller: event.sender, ware: first(event.sender.stall) }
      - exchange:
          do:
            - erase: seller.stall[0]
            - append: { to: stall, value: ware }
            - set: { gold: gold - ware.good.price, seller.gold: seller.gold + ware.good.price }
          then: { set: { "favours[seller]": "favours[seller] + 1" } }
          else: { erase: "favours[best(favours)]" }
