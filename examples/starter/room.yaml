# yaml-language-server: $schema=statecast.schema.json
# The room sets the goal, calls the win, and then brings on another guard.
behaviour: room

variables: # The game page shows a visible text named "notice" to the players.
  notice: { type: text, visible_to: all }

states:
  Playing:
    enter: { set: { notice: "'Find the guard, and attack until it falls.'" } }
    transitions:
      - { to: Won, event: guard_fell }

  Won:
    enter: { set: { notice: "'You win! The guard has fallen.'" } }
    transitions:
      - { to: Playing, after: 6s, run: { spawn: { kind: guard, at: [-6, 0, 6] } } }
