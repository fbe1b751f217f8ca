# yaml-language-server: $schema=statecast.schema.json
# A snail crawls to and fro, and hides in its shell for a while when a hero lands on it.
behaviour: snail

animator:
  sheet: art/snail.json
  layers: { Base: { states: { Crawl: {}, Hide: {} } } }

tuning:
  crawl_speed: 1.5

variables:
  heading: { type: int, initial: 1 } # 1 is right, and -1 is left.

senses: # This one gives ahead.wall and ahead.ledge.
  ahead: { probe: { distance: 0.2 } }

states:
  Crawl:
    enter: { play: Crawl }
    do: { move: { direction: "vector(heading, 0, 0)", speed: crawl_speed } }
    transitions:
      - { when: ahead.wall or ahead.ledge, run: { set: { heading: -heading } } }
      - { to: Hide, event: stomp }

  Hide:
    noticeable: false # Heroes do not find it, so it is harmless.
    enter: { play: Hide }
    do: { wait_for_clip: Hide } # As long as the tag lasts in Aseprite.
    transitions: { to: Crawl, when: done }
