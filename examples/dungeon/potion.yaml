behaviour: potion

variables:
  drunk: bool # Two may reach it on one tick.

senses:
  near: { zone: { sphere: 1.2, kinds: [knight, archer] } }

noticeable: false
transitions:
  - { when: in(room.Lobby), run: remove }
  - event: near.entered
    when: not drunk
    run:
      - send: { event: heal, to: event.sender, with: { amount: 60 } }
      - set: { drunk: true }
      - remove
