- scenario: A player walks and runs as the stick and the button say
  set: { spawn: none }
  cast:
    hero: { join: {}, at: [30, 0, -30] }
  steps:
    - input: { hero: { move: [0, 0, 1] } }
    - { expect: [in(hero.Walk), hero.speed == 2, hero.playing.Walk], within: 0.2s, for: 0.5s }
    - input: { hero: { run: true } }
    - { expect: [in(hero.Run), hero.speed == 5, hero.playing.Run], within: 0.2s, for: 0.5s }
    - input: { hero: { run: false } }
    - { expect: [in(hero.Walk), hero.playing.Walk], within: 0.2s, for: 0.5s }
    - input: { hero: { move: [0, 0, 0] } }
    - { expect: [in(hero.Idle), hero.playing.Idle], within: 0.2s, for: 0.5s }
    - input: { hero: { move: [0, 0, 1], run: true } }
    - { expect: in(hero.Run), for: 0.5s }
    - input: { hero: { move: [0, 0, 0] } }
    - expect: in(hero.Idle)

- scenario: A player that runs out of stamina walks
  set: { spawn: none }
  cast:
    hero: { join: {}, at: [30, 0, -30] }
  never: hero.stamina < 0
  steps:
    - input: { hero: { move: [0, 0, 1], run: true } }
    - { at: 4.9s, expect: in(hero.Run) }
    - { at: 5.2s, expect: [in(hero.Walk), hero.winded] }

- scenario: A player lands from a jump at the pace that it jumped at
  set: { spawn: none }
  cast:
    hero: { join: {}, at: [30, 0, -30] }
  steps:
    - wait: 0.2s
    - tap: { hero: jump }
    - { expect: hero.position.y > 1, within: 0.6s }
    - { expect: [in(hero.Idle), hero.grounded], within: 1s }
    - input: { hero: { move: [0, 0, 1] } }
    - tap: { hero: jump }
    - { states: { hero: [Crouch, Jump, Walk] }, within: 1.5s }
    - input: { hero: { run: true } }
    - tap: { hero: jump }
    - { states: { hero: [Crouch, Jump, Run] }, within: 1.5s }

- scenario: A sword hurts on the clip's hit, and not before
  set: { spawn: none }
  cast:
    sentry: { spawn: guard, at: [30, 0, 0], in: Heal, with: { health: 29 } }
    hero: { join: {}, at: [30, 0, -2] }
  steps:
    - { at: 0.2s, tap: { hero: attack } }
    - { expect: [hero.playing.Upper.Attack, sentry.health > 29], for: 0.25s }
    - { expect: sentry.health < 15, within: 0.2s }
    - { expect: [in(hero.Ready), hero.playing.Rest], within: 0.5s }

- scenario: Being hurt cuts a swing short
  set: { spawn: none }
  cast:
    hero: { join: {}, at: [30, 0, 0] }
  steps:
    - { at: 0.2s, tap: { hero: attack } }
    - { at: 0.4s, send: { event: hurt, to: hero, with: { amount: 1 } } }
    - expect: [in(hero.Hurt), hero.playing.Upper.Rest]
    - { expect: in(hero.Able), within: 0.4s }

- scenario: A player that dies comes back where it started, three seconds later
  set: { spawn: none }
  cast:
    hero: { join: {}, at: [30, 0, 0] }
  steps:
    - wait: 1 tick
    - place: { hero: [30, 0, 20] }
    - send: { event: hurt, to: hero, with: { amount: 100 } }
    - { expect: [in(hero.Dead), hero.playing.Death, "hero.notice != ''"], for: 2.9s }
    - { expect: [hero.health == 100, hero.position == hero.home, hero.playing.Idle], within: 0.2s }
    - expect: hero.notice == ''

- scenario: Players start apart, and step apart if they come to stand on one spot
  set: { spawn: none }
  cast:
    ada: { join: {} }
    bo: { join: {} }
  steps:
    - wait: 1 tick
    - expect: ada.home != bo.home
    - place: { ada: [30, 0, 0], bo: [30, 0, 0] }
    - { expect: "distance(ada.position, bo.position) > 0.7", within: 1s }

- scenario: No guard sees a player at the near edge of the camp
  cast:
    hero: { join: {}, at: "level.camp + [0, 0, 2]" }
    sentry: { find: guard }
  steps:
    - { expect: [in(sentry.Patrol), hero.health == 100], for: 1min }
