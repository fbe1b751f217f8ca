behaviour: counter

variables:
  tag: { type: int } # It tells this room from the others that have had its name.
  number: { type: int }
  presses: { type: int }
  chain: { type: int } # A digest of all earlier events, so that a fork in the history shows.

enter: { set: { tag: "random_int(1, 1000000000)" } }

# After the first, each spawn fails. So the server logs the time of every tick, up to 10 a second.
update: { spawn: { kind: player } }

transitions:
  - { event: press, run: { set: { presses: presses + 1 } } }

states:
  Counting:
    transitions:
      # `replay --transitions` prints the values in this condition, which are those of the event.
      - to: Counting
        reenter: true
        after: 0.2s
        when: tag + number + presses + chain > 0
        run:
          - emit:
              event: count
              to: host
              with: { tag: tag, number: number, presses: presses, chain: chain }
          - set: { number: number + 1, chain: (31 * chain + presses) % 1000003 }
