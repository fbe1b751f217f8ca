# The guard of the level benchmark. It patrols, looks out, and raises the alarm without leaving its beat.
behaviour: patroller
animator: ../../examples/crowd/humanoid.yaml

senses:
  target: { sight: { notices: player, range: 10, field_of_view: 120 } }

do: { patrol: { within: 15, points: 4, speed: 3.5, wait: 2s } }

states:
  Calm:
    transitions:
      - { to: Alert, when: target.visible }
  Alert:
    enter: { emit: alarm }
    transitions:
      - { to: Calm, when: not target.visible, for: 5s }
