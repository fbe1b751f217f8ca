behaviour: door

noticeable: false
states:
  Closed:
    blocks: true
    transitions:
      - { to: Open, event: open }
  Open:
    transitions:
      - { to: Closed, when: in(room.Lobby) }
