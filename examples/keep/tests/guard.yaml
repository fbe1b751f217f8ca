# Most of these leave out the game's own spawns, and stand their cast on open ground east of the keep.
- scenario: A guard chases a player that it sees, and strikes every two seconds
  set: { spawn: none }
  cast:
    sentry: { spawn: guard, at: [30, 0, 0], with: { beat: outside } }
    hero: { join: {}, at: [30, 0, 3.5] }
  always: sentry.health == 100
  steps:
    - { states: { sentry: [Chase, Attack] }, within: 2s }
    - { expect: hero.health == 90, within: 0.5s }
    - { expect: hero.health == 90, for: 1.9s }
    - { expect: [hero.health == 80, in(hero.Hurt), hero.playing.Hurt], within: 0.2s }
    - place: { hero: "sentry.position + [0, 0, 4]" }
    - { expect: in(sentry.Chase), within: 0.2s }

- scenario: A guard does not see what is behind it, unless that is close
  set: { spawn: none, guard.patrol_speed: 0.1 }
  cast:
    sentry: { spawn: guard, at: [22, 0, 0], with: { beat: outside } }
    hero: { join: {}, at: [22, 0, -6] }
  steps:
    - { expect: in(sentry.Patrol), for: 2s }
    - place: { hero: [22, 0, -3] }
    - { expect: in(sentry.Chase), within: 0.2s }

- scenario: A guard gives up five seconds after it has lost sight of a player
  set: { spawn: none }
  cast:
    sentry: { spawn: guard, at: [30, 0, 0], with: { beat: outside } }
    hero: { join: {}, at: [30, 0, 3.9] }
  steps:
    - { expect: in(sentry.Chase), within: 0.2s }
    - place: { hero: [-30, 0, -30] }
    - { expect: in(sentry.Chase), for: 4.9s }
    - { expect: in(sentry.Patrol), within: 0.2s }

- scenario: A guard glares at a player on a crate, until that comes down or goes away
  set: { spawn: none }
  cast:
    sentry: { spawn: guard, at: [-8, 0, -0.6], yaw: 270, with: { beat: yard } }
    hero: { join: {}, at: [-13.4, 2.3, -0.6] }
  steps:
    - { states: { sentry: [Chase, Glare] }, within: 5s }
    - place: { hero: "sentry.position + [3, 0, 0]" }
    - { expect: in(sentry.Chase), within: 1.5s }
    - place: { hero: [-13.4, 2.3, -0.6], sentry: { at: [-8, 0, -0.6], yaw: 270 } }
    - { expect: in(sentry.Glare), within: 5s }
    - place: { hero: [-30, 0, -30] }
    - { expect: in(sentry.Patrol), within: 5.5s }

- scenario: A wounded guard runs to the barracks, heals, and goes back to its beat
  cast:
    sentry: { find: guard }
  steps:
    - send: { event: hurt, to: sentry, with: { amount: 75 } }
    - { states: { sentry: [Escape, Heal] }, within: 6s }
    - expect: distance(sentry.position, level.barracks) < 1
    - { expect: [in(sentry.Patrol), sentry.health > 60], within: 4s }

- scenario: A wounded guard that is far from the barracks heals where it is after ten seconds
  set: { spawn: none }
  cast:
    sentry: { spawn: guard, at: [30, 0, 35], with: { health: 20 } }
  steps:
    - { at: 9.9s, expect: in(sentry.Escape) }
    - { at: 10.1s, expect: in(sentry.Heal) }
