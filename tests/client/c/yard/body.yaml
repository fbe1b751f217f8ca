animator: body

parameters: { Walking: bool, Pace: float, Words: int, Wave: trigger }

clips:
  Idle: { length: 2s, loop: true, animation: Breathe }
  Walk: { length: 0.5s, loop: true, events: { step: 50% } }
  Waving: { length: 0.4s, root_path: [{ at: 0 }, { at: 100%, z: 1 }] }

layers:
  Base:
    states:
      Idle:
        transitions: [{ to: Moving, when: Walking, fade: 0.5s }]
      Moving:
        states:
          Walk:
            transitions: [{ to: Idle, when: not Walking, fade: 0.5s }]
  Upper:
    weight: 0.5
    mask: { parts: [head], bones: [spine], except: [spine/neck] }
    states:
      Nothing:
        empty: true
        transitions: [{ to: Waving, when: Wave }]
      Waving:
        transitions: [{ to: Nothing, exit_time: 1 }]
