# The boss. One region follows its health through three phases, and the other fights at their pace.
behaviour: warlord
animator: body.yaml

tuning: { vigour: 600, reach: 2.6 }

variables:
  pace: float
  calm: float # Seconds between quakes.

senses:
  target: { sight: { notices: [knight, archer], range: 17 } }

transitions:
  - { when: in(room.Lobby), run: remove }

states:
  Alive:
    include: mortal.yaml
    with: { full_health: vigour, weight: 5 }
    blocks: true # Heroes walk over his corpse.
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
    parallel: true
    states:
      Phase:
        transitions:
          - { to: Frenzied, when: health <= vigour / 3 }
          - { to: Summoning, when: health <= vigour * 2 / 3 }
        states:
          Proud:
            enter: { set: { pace: 2.5, calm: 6s } }
          Summoning:
            enter:
              - set: { pace: 3, calm: 4.5s }
              - spawn: { kind: skeleton, at: "level.throne + [-6, 0, 0]" }
              - spawn: { kind: skeleton, at: "level.throne + [6, 0, 0]" }
          Frenzied:
            enter: { set: { pace: 4.2, calm: 2.5s } }

      Fight:
        states:
          Wait:
            transitions:
              - { to: Hunt, when: target.visible, after: 0.5s }
          Hunt:
            transitions:
              - { to: Stamp, when: elapsed >= calm and target.visible }
            states:
              Chase:
                do:
                  follow:
                    target: target.position
                    speed: pace
                    stop_at: 0.8 * reach
                    turn_rate: 270
                transitions:
                  - { to: Swing, when: target.distance <= reach, cooldown: 1.8s }
                  - { to: Stamp, when: failed and target.visible }
                  - { to: Wait, when: not target.visible, for: 5s }
              Swing:
                do: [{ trigger: Attack }, { wait_for_clip: Attack }]
                transitions:
                  - { to: Chase, when: done }
                  - event: clip.hit
                    run:
                      find:
                        cone: 1.2 * reach
                        angle: 150
                        team: other
                        each: { send: { event: hurt, to: other, with: { amount: 15 } } }
          Stamp:
            enter: { spawn: { kind: quake, at: target.position } }
            do: [{ wait: 0.9s }, { trigger: Attack }, { wait: 0.8s }]
            transitions:
              - { to: Hunt, when: done }

  Dead:
    include: corpse.yaml
    enter: { send: { event: warlord_fell, to: room } }
