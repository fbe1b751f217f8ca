# yaml-language-server: $schema=statecast.schema.json
# A guard walks its round, and chases a player that it sees.
behaviour: guard
animator: body.yaml

tuning: # Constants. Try another value with --set guard.run_speed=6.
  walk_speed: 2
  run_speed: 4

variables:
  health: { type: float, initial: 100, min: 0, max: 100, visible_to: all }

senses: # This one gives target.visible, target.distance and target.position.
  target: { sight: { notices: player, range: 8 } }

transitions: # Those at the top apply in every state. With no "to", the state stays as it is.
  - { event: hurt, run: { set: { health: health - event.amount } } }
  - { to: Dead, when: health <= 0, force: true } # "force" overrides any state's min_time.

states: # It starts in the first.
  Patrol:
    do: { patrol: { route: yard, speed: walk_speed, wait: 1s } }
    transitions:
      - { to: Chase, when: target.visible }

  Chase:
    do: { follow: { target: target.position, speed: run_speed, stop_at: 1.5 } }
    transitions:
      - { to: Patrol, when: not target.visible, for: 3s }

  Dead:
    final: true
    enter:
      - send: { event: guard_fell, to: room }
      - remove: { after: 2s }
