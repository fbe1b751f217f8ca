# yaml-language-server: $schema=../statecast.schema.json
# `statecast test .` runs these, and says which transitions no scenario has taken yet.
scenario: A guard chases a player that it sees, and gives up when that has gone
cast:
  sentry: { find: guard }
  hero: { join: {}, at: [-6, 0, 2] }
steps:
  - { expect: in(sentry.Chase), within: 2s }
  - remove: hero
  - { expect: in(sentry.Patrol), within: 15s }
