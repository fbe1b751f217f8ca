behaviour: fighter
variables: { team: int, foe: entity, near: int, blows: int }
senses: { player: { sight: { notices: player, range: 12, path_distance: true } } }
transitions:
  - { event: struck, run: [{ impulse: event.push }, { set: { blows: blows + 1 } }] }
  - check_every: 2s
    run:
      - find: { ray: 20, count: near }
      - find: { cone: 15, angle: 200, team: other, nearest: foe }
      - if: foe != nobody
        then:
          spawn:
            kind: stone
            at: position + [0, 1.5, 0]
            with: { velocity: "(foe.position - position) * 2 + [0, 4, 0]" }
do: { wander: { within: 20, speed: 3, wait: "random(0s, 1s)" } }
