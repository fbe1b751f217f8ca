behaviour: skeleton
animator: body.yaml

tuning: { reach: 1.8 }

senses:
  target: { sight: { notices: [knight, archer], range: 17 } }

transitions:
  - { when: in(room.Lobby), run: remove }

states:
  Alive:
    include: mortal.yaml
    with: { full_health: 60 }
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
    states:
      Lurk:
        transitions:
          - { to: Chase, when: target.visible, after: 0.5s }
      Chase:
        keep_apart: 1
        do:
          follow: { target: target.position, speed: 3.8, stop_at: 0.8 * reach, turn_rate: 540 }
        transitions:
          - { to: Swing, when: target.distance <= reach, cooldown: 1.5s }
          - { to: Lurk, when: failed }
          - { to: Lurk, when: not target.visible, for: 4s }
      Swing:
        do: [{ trigger: Attack }, { wait_for_clip: Attack }]
        transitions:
          - { to: Chase, when: done }
          - event: clip.hit
            run:
              find:
                cone: 1.2 * reach
                direction: target.position - position
                team: other
                limit: 1
                each: { send: { event: hurt, to: other, with: { amount: 10 } } }

  Dead: { include: corpse.yaml }
