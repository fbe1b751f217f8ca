# yaml-language-server: $schema=statecast.schema.json
# A coin goes to the nearest hero that touches it, and comes back later for the next.
behaviour: coin

animator:
  sheet: art/coin.json
  layers: { Base: { states: { Spin: {}, Sparkle: {} } } }

senses:
  finder: { sight: { notices: hero, range: 0.9 } }

states:
  Waiting:
    enter: { play: Spin }
    transitions:
      - { to: Taken, when: finder.visible, run: { send: { event: coin, to: finder } } }

  Taken:
    enter: { play: Sparkle } # It ends on an empty frame.
    transitions: { to: Waiting, after: 10s }
