# What knights and archers share. Each adds what its attack does.
behaviour: hero
animator: body.yaml

tuning: { pace: 5, vigour: 100, effort: 20 }

variables:
  name: { type: text, visible_to: all }
  team: { type: enum, choices: [heroes, monsters], initial: heroes }
  health: { type: float, initial: vigour, min: 0, max: vigour, visible_to: team }
  stamina: { type: float, initial: 100, min: 0, max: 100, visible_to: owner }
  notice: { type: text, visible_to: owner }
  ready: { type: bool, visible_to: all } # The game page shows it on the button of the same name.
  kills: { type: int, visible_to: all }
  moving: { type: bool, on_when: length(input.move) > 0.2, off_when: length(input.move) < 0.05 }

transitions:
  - event: chat
    run: { emit: { event: said, to: everyone, with: { name: name, text: event.text } } }
  - { event: scored, run: { set: { kills: kills + 1 } } }

parallel: true
states:
  Body:
    states:
      Alive:
        include: mortal.yaml
        with: { full_health: vigour }
        rates: { stamina: 25 }
        transitions:
          - { to: Dead, when: health <= 0, priority: 100 }
          - { event: heal, run: { set: { health: health + event.amount } } }
          - when: input.use.pressed
            run:
              find: { sphere: 3.5, kinds: lever, each: { send: { event: use, to: other } } }
        parallel: true
        states:
          Legs:
            transitions:
              - { to: Roll, when: input.roll.pressed and stamina >= effort }
              - { to: Walk, when: moving }
              - { to: Go, when: input.go.pressed, reenter: true, cooldown: 0.1s }
            states:
              Stand: {}
              Walk:
                do: { move: { direction: input.move, speed: pace } }
                transitions:
                  - { to: Stand, when: not moving }
              Go:
                do: { move_to: { target: input.cursor, speed: pace } }
                transitions:
                  - { to: Stand, when: done or failed }
              # Nothing steers it: the clip's root motion takes the hero the way that it faces.
              Roll:
                min_time: 0.6s
                enter: [{ set: { stamina: stamina - effort } }, { play: { state: Roll, fade: 0.05s } }]
                transitions:
                  - { to: Stand }

          # It comes after Legs, so it has the last word on which way the hero faces.
          Arms:
            do: { face: position + direction(input.aim) }
            states:
              Guard:
                transitions:
                  - { to: Attack, when: input.attack.pressed and stamina >= effort }
              Attack:
                enter: { set: { stamina: stamina - effort } }
                do: [{ trigger: Attack }, { wait_for_clip: Attack }]
                transitions:
                  - { to: Guard, when: done }
                  - { event: clip.hit, run: { raise: strike } }

      Dead:
        noticeable: false
        enter: { set: { Dead: true, notice: "'You are dead until the next round.'" } }
        exit: { set: { Dead: false, notice: "''" } }
        transitions:
          - { to: Alive, when: health > 0 }

  Round:
    states:
      # Whoever comes during a round lies among the dead until the next.
      Arriving:
        transitions:
          - { to: Gathering, when: in(room.Lobby) }
          - { to: Resting, run: { set: { health: 0 } } }
      Gathering:
        transitions:
          - { event: ready, run: { set: { ready: not ready } } }
          - { to: Fighting, when: in(room.Playing), run: { set: { ready: false } } }
      Fighting:
        transitions:
          - to: Resting
            when: in(room.Over)
            for: 0.5s # So that the last kill is credited.
            run:
              - emit: { event: score, to: host, with: { name: name, kills: kills } }
              - emit: { event: score, to: everyone, with: { name: name, kills: kills } }
      Resting:
        transitions:
          - to: Gathering
            when: in(room.Lobby)
            run: [{ teleport: home }, { set: { health: vigour, kills: 0 } }]
