behaviour: lever

variables:
  opens: entity

states:
  Up:
    transitions:
      - { to: Down, event: use, when: in(room.Playing) }
  Down:
    enter: { send: { event: open, to: opens } }
    transitions:
      - { to: Up, when: in(room.Lobby) }
