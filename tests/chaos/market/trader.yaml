behaviour: trader

variables:
  gold: { type: int, min: 0, saved: true }
  bag: { type: map, key: items, of: int, max: 3, saved: true }
  ticks: { type: int, saved: true } # That the user has ever played for.
  trades: { type: int, saved: true }
  name: text
  wanted: items

do: { move: { direction: input.move, speed: 3 } }
update:
  - set: { ticks: ticks + 1 }

transitions:
  - every: 0.5s
    run: { emit: { event: progress, to: host, with: { user: name, ticks: ticks } } }

  - every: 0.3s
    run:
      - set: { wanted: "if(ticks % 9 < 3, items.rope, if(ticks % 9 < 6, items.lamp, items.sword))" }
      - find:
          sphere: 20
          where: other.bag[wanted] > 0
          limit: 1
          each:
            exchange:
              do:
                - set:
                    gold: gold - wanted.price
                    other.gold: other.gold + wanted.price
                    bag[wanted]: bag[wanted] + 1
                    other.bag[wanted]: other.bag[wanted] - 1
                    trades: trades + 1

  - when: input.leave.pressed
    run: { travel: { to: "if(level == town, cave, town)" } }
