behaviour: victim
senses: { mourner: { sight: { notices: watcher, range: 200 } } }
states:
  Alive:
    do: { patrol: { within: 10, speed: "random(1.0, 4.0)", turn_rate: 200 } }
    transitions:
      - { to: Dead, after: 10s }
  Dead:
    final: true
    enter:
      - send: { event: died, to: mourner, with: { number: "random_int(0, 999) - random_int(0, 99)" } }
      - remove
