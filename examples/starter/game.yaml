# yaml-language-server: $schema=statecast.schema.json
# The game: its ground, its controls, and the kinds of entity in it.
game: starter

level:
  width: 40 # Metres, centred on the origin. Points are [x, y, z], and y is up.
  depth: 40
  routes:
    yard: [[-6, 0, -6], [6, 0, -6], [6, 0, 6], [-6, 0, 6]]

inputs: # Behaviours read these as input.move and input.attack.pressed.
  move: stick
  attack: button

events: # Only events that carry values need declaring.
  hurt: { amount: float }

room: room.yaml # The room has a behaviour too, for rules that belong to no one entity.

kinds: # Each kind runs one behaviour.
  player: player.yaml
  guard: guard.yaml

players: # What each client gets when it joins.
  kind: player
  at: vector(random(-4, 4), 0, random(-18, -15))
  predict: true # Clients run their own player, so it answers the controls at once.

spawn:
  - { kind: guard, at: [-6, 0, 6] }
