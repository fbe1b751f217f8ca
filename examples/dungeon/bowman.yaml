# Its arrows are slow, and fly at where their target stood: step aside.
behaviour: bowman
animator: body.yaml

senses:
  target: { sight: { notices: [knight, archer], range: 17 } }

transitions:
  - { when: in(room.Lobby), run: remove }

states:
  Alive:
    include: mortal.yaml
    with: { full_health: 40 }
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
    states:
      Watch:
        transitions:
          - { to: Shoot, when: target.visible }
      Shoot:
        do: { face: { target: target.position, turn_rate: 540 } }
        transitions:
          - { to: Watch, when: not target.visible }
          - { to: Retreat, when: target.distance < 3, cooldown: 6s }
          - { after: 0.4s, cooldown: 2.2s, run: { trigger: Attack } }
          - event: clip.hit
            run:
              spawn:
                kind: arrow
                at: position + [0, 1.3, 0]
                with: { team: team, velocity: direction(yaw) * 12, damage: 12 }
      Retreat:
        do: { flee: { from: target.position, speed: 3.5, distance: 6 } }
        transitions:
          - { to: Watch, when: done or failed }
          - { to: Watch, after: 1.5s }

  Dead: { include: corpse.yaml }
