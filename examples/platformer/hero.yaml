# yaml-language-server: $schema=statecast.schema.json
# The fox that each player controls.
behaviour: hero

animator: # Each tag of the Aseprite sheet is a clip, and the states below say which to play.
  sheet: art/hero.json
  layers:
    Base:
      states: { Idle: {}, Run: {}, Jump: {}, Somersault: {}, Fall: {}, Hurt: {}, Cheer: {} }

tuning: # Metres a second. Try another value with --set hero.jump_speed=20.
  run_speed: 7
  jump_speed: 16
  somersault_speed: 14
  bounce_speed: 13
  knock_speed: 5

variables:
  coins: { type: int, min: 0, visible_to: all }
  can_somersault: bool
  notice: # The game page shows this to the player.
    { type: text, initial: Find the flag. You can jump again in the air., visible_to: owner }

events:
  hurt: { away: int } # 1 is right, and -1 is left.

transitions: # Those at the top apply in every state.
  - { event: coin, run: { set: { coins: coins + 1 } } }
  - { to: Sunk, when: position.y < level.depths.y }

states:
  Playing:
    do: { move: { direction: "vector(input.run, 0, 0)", speed: run_speed * abs(input.run) } }
    update: # A player's search finds the snails where that player saw them, however late that is.
      find:
        sphere: 0.8
        kinds: snail
        limit: 1
        each:
          if: velocity.y < 0
          then: [{ send: { event: stomp, to: other } }, { raise: bounce }]
          else: { raise: { event: hurt, with: { away: "if(position.x < other.position.x, -1, 1)" } } }
    transitions:
      - { to: Jump, event: bounce, reenter: true, run: { set: { velocity.y: bounce_speed } } }
      - to: Hurt
        event: hurt
        cooldown: 2s # Longer than Hurt lasts, so the hero has time to get clear.
        run: { set: { velocity: "vector(event.away * knock_speed, 9, 0)" } }
      - { to: Cheer, event: goal }
    states:
      Ground:
        enter: { set: { can_somersault: true } }
        transitions:
          - { to: Jump, when: input.jump.pressed, run: { set: { velocity.y: jump_speed } } }
          - { to: Fall, when: not grounded, for: 0.1s } # A jump just past an edge still counts.
        states:
          Idle:
            enter: { play: Idle }
            transitions: { to: Run, when: input.run != 0 }
          Run:
            enter: { play: Run }
            transitions: { to: Idle, when: input.run == 0 }

      Air:
        transitions:
          - { to: Ground, when: grounded and velocity.y <= 0 }
          - to: Somersault # The second jump. "elapsed" keeps one press from making both.
            when: input.jump.pressed and can_somersault and elapsed > 0
            run: { set: { can_somersault: false, velocity.y: somersault_speed } }
          - when: input.jump.released and velocity.y > 0 # Letting go early makes a short hop.
            run: { set: { velocity.y: velocity.y / 2 } }
        states:
          Jump:
            enter: { play: Jump }
            transitions: { to: Fall, when: velocity.y < 0 }
          Somersault:
            enter: { play: Somersault }
            transitions: { to: Fall, when: velocity.y < 0 }
          Fall:
            enter: { play: Fall }

  Hurt: # Thrown away from the snail, and a coin the poorer.
    enter:
      - play: Hurt
      - set: { coins: coins - 1 }
    transitions: { to: Playing, after: 0.6s }

  Sunk:
    noticeable: false
    transitions: { to: Playing, after: 0.5s, run: { teleport: { to: level.start, yaw: 90 } } }

  Cheer:
    enter:
      - play: Cheer
      - set: { notice: "format('You made it! Coins: {coins}')" }
    exit: { set: { notice: "''", coins: 0 } }
    transitions: { to: Playing, after: 3s, run: { teleport: { to: level.start, yaw: 90 } } }
