# yaml-language-server: $schema=statecast.schema.json
# The flag tells each hero that reaches it.
behaviour: flag

animator:
  sheet: art/flag.json
  layers: { Base: { states: { Wave: {} } } }

senses: # A zone gives the event pole.entered. This one is too tall to jump over.
  pole: { zone: { box: [1, 6, 1], kinds: hero } }

transitions:
  - { event: pole.entered, run: { send: { event: goal, to: event.sender } } }
