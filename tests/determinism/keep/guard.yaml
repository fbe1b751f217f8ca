behaviour: guard
animator: humanoid.yaml

tuning:
  patrol_speed: 3.5
  chase_speed: 5
  flee_speed: 6
  turn_rate: 360
  sight: 10
  reach: 2
  damage: 10 * might

variables:
  health: { type: float, initial: 100, min: 0, max: 100, visible_to: all }
  beat: route

senses:
  target:
    sight:
      notices: player
      range: sight
      field_of_view: 150
      all_round_within: 0.4 * sight
      path_distance: true

states:
  Alive:
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
      - { to: Flee, when: health < 30, priority: 10 }
      - { event: hurt, run: [{ set: { health: health - event.amount } }, { trigger: Hurt }] }
    states:
      Patrol:
        do: { patrol: { route: beat, speed: patrol_speed, wait: 2s, turn_rate: turn_rate } }
        transitions:
          - { to: Chase, when: target.visible }

      Chase:
        keep_apart: 1
        # Out of sight, target.position is where it was last seen.
        do:
          follow:
            target: target.position
            speed: chase_speed
            stop_at: 0.9 * reach
            turn_rate: turn_rate
        transitions:
          - { to: Attack, when: target.path_distance <= reach }
          - { to: Patrol, when: not target.visible, for: 5s }
          - { to: Glare, when: failed }

      # It has gone as near as it can to someone that it cannot reach.
      Glare:
        do: { face: { target: target.position, turn_rate: turn_rate } }
        transitions:
          - { to: Chase, when: target.path_distance < 100, after: 1s }
          - { to: Patrol, when: not target.visible, for: 5s }

      Attack:
        keep_apart: 1
        do: { face: { target: target.position, turn_rate: turn_rate } }
        transitions:
          - { to: Chase, when: target.path_distance > 1.2 * reach }
          # A cooldown outlasts the state, so stepping out of reach and back earns no extra blow.
          - { cooldown: 2s, run: { trigger: Attack } }
          - event: clip.hit
            run: { send: { event: hurt, to: target, with: { amount: damage } } }

      Flee:
        transitions:
          - { to: Patrol, when: health > 60 }
        states:
          Escape:
            do: { move_to: { target: level.barracks, speed: flee_speed, turn_rate: turn_rate } }
            transitions:
              - { to: Heal, when: done or failed }
              - { to: Heal, after: 10s }
          Heal:
            rates: { health: 10 }

  Dead:
    noticeable: false
    enter:
      - set: { Dead: true }
      - send: { event: guard_fell, to: room }
    transitions:
      - to: Alive
        when: in(room.Waiting)
        run:
          - teleport: home
          - reset: [Hurt, Attack]
          - set: { health: 100, Dead: false }
