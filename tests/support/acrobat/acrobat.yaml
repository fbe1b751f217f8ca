behaviour: acrobat
animator: body.yaml
variables:
  stamina: { type: float, initial: 5, min: 0, max: 5, visible_to: owner }
  tricks: { type: int, visible_to: all }
  noise: { type: float, visible_to: all }
  mood: { type: enum, choices: [calm, wild], visible_to: all }
  mark: vector
  moving: { type: bool, on_when: input.move.x > 0.1, off_when: input.move.x < -0.1 }
  prop: { type: props, initial: hoop, visible_to: all }
  aloft: { type: list, of: { prop: props, height: int }, max: 4, visible_to: all }
  throws: { type: map, key: props, of: int, max: 2, visible_to: owner }
actions:
  throw(it):
    - append: { to: aloft, value: { prop: it, height: "throws[it] % 5" }, at: 0 }
    - set: { "throws[it]": "throws[it] + it.weight" }
parallel: true
states:
  Hands:
    transitions:
      - after: prop.time
        every: prop.time / 2
        run:
          - for: it in props
            do: { throw: it }
          - sort: each in aloft by each.height
          - set: { prop: "aloft[0].prop", "aloft[1].height": sum(each in aloft by each.prop.weight) }
          - erase: each in aloft where each.height > 3
          - if: full(aloft)
            then: [{ clear: aloft }, { erase: "throws[prop]" }]
  Legs:
    states:
      Free:
        transitions:
          - { to: Trick, when: input.trick.pressed and stamina > 1, cooldown: 0.5s }
          - { when: input.jump.pressed and grounded, run: { jump: 0.8 } }
        states:
          Back: { history: deep }
          Stand:
            rates: { stamina: 7 / 3 }
            do: { face: { target: position + direction(input.aim), turn_rate: 400 } }
            transitions: { to: Run, when: moving }
          Run:
            min_time: 0.1s
            rates: { stamina: 0.3 }
            do: { move: { direction: input.move, speed: 3 + input.lean, turn_rate: 500 } }
            transitions: { to: Stand, when: not moving, for: 2 ticks }
      Trick:
        enter:
          - set: { tricks: tricks + 1, stamina: stamina - 1, mark: position }
          - send: { event: bell, with: { loudness: stamina }, delay: 0.4s }
          - if: tricks % 2 == 0
            then: [{ impulse: "direction(yaw) * 3" }, { cancel: bell }]
            else: [{ trigger: Flip }, { raise: thrill }]
        transitions: { to: Back, event: done.state.Trick }
        states:
          Perform:
            do:
              race:
                - wait: 1s
                - sequence:
                    - selector: [{ check: mood == wild }, { play: { state: Flip, fade: 0.1s } }]
                    - parallel: [{ wait_for_clip: Flip }, { wait_for_fade: Base }]
                    - repeat: { do: { wait_until: grounded }, times: 2 }
                    - teleport: mark
            transitions: { to: Bow, when: done }
          Bow: { final: true }
  Mind:
    update: { set: { noise: noise * 0.9 } }
    transitions:
      - { event: bell, run: { set: { noise: event.loudness } } }
      - { event: thrill, run: { set: { mood: wild } } }
      - { every: 1s, run: { set: { mood: calm } } }
