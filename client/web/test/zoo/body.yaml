animator: body

parameters:
  X: { type: float, damping: 0.2s }
  Y: float
  Part: float
  Rate: { type: float, initial: 1 }
  Pick: int
  Go: trigger
  Wave: trigger

clips:
  Still: { length: 0s }
  Slow: { length: 1.3s, loop: true, events: { step: [0, 50%] } }
  Quick: { length: 0.37s, loop: true, events: { dust: 0.2s } }
  Sway: { length: 0.9s, loop: true }
  Once: { length: 0.5s, events: { begin: 0, hit: 0.21s, end: 100% } }

layers:
  Base:
    transitions:
      - { to: Line, when: Go and Pick == 0, fade: 0.9s, reenter: true }
      - { to: Simple, when: Go and Pick == 1, fade: 1.1s }
      - { to: Polar, when: Go and Pick == 2, fade: 70%, offset: 0.4 }
      - { to: Plane, when: Go and Pick == 3, fade: 0.25s }
      - { to: Direct, when: Go and Pick == 4 }
      - { to: Shared, when: Go and Pick == 5, fade: 1s }
      - { to: Tricks, when: Go and Pick >= 6, fade: 0.6s }
    states:
      Line:
        speed: Rate
        blend:
          by: X
          motions:
            - { at: -1, clip: Slow, speed: -1.5, cycle_offset: 0.3 }
            - { at: 0, blend: { by: Y, motions: [{ at: -1, clip: Still }, { at: 1, clip: Sway }] } }
            - { at: 1.5, clip: Quick }
      Simple:
        blend:
          type: simple_directional
          by: [X, Y]
          motions: &compass
            - { at: [0, 0], clip: Sway }
            - { at: [0, 1], clip: Slow }
            - { at: [1.5, 0], clip: Quick }
            - { at: [0, -1], clip: Slow, speed: -1 }
            - { at: [-1, 0.2], clip: Once }
      Polar:
        cycle_offset: Part
        blend: { type: freeform_directional, by: [X, Y], motions: *compass }
      Plane:
        blend: { type: freeform_cartesian, by: [X, Y], motions: *compass }
      Direct:
        blend:
          type: direct
          motions:
            &mix [
              { weight: Part, clip: Slow },
              { weight: X, clip: Quick },
              { weight: 0.2, clip: Sway },
            ]
      Shared:
        blend: { type: normalised_direct, motions: *mix }
      Tricks:
        states:
          Rewind:
            clip: Once
            speed: -1
            transitions: [{ to: Scrub, exit_time: 0.7, fade: 0.1s }]
          Scrub: { clip: Once, time: Part }

  Upper:
    weight: { initial: 0.5, follows: Part }
    mask: { parts: [head], bones: [spine], except: [spine/neck] }
    states:
      Nothing:
        empty: true
        transitions: [{ to: Once, when: Wave, fade: 0.1s }]
      Once:
        transitions: [{ to: Nothing, exit_time: 1, fade: 0.2s }]

  Limp:
    sync: Base
    additive: true
    weight: 0.4
    timing: true
    motions: { Line: { clip: Quick }, Plane: { clip: Slow } }
