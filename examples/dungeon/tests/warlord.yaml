- scenario: The warlord goes through three phases as it is worn down, and its fall wins the round
  cast:
    ada: { join: { name: Ada, class: knight } }
    boss: { find: warlord }
  steps:
    - wait: 0.1s
    - send: { event: ready, to: ada, from: ada }
    - { expect: [in(boss.Proud), boss.pace == 2.5, count.skeleton == 3], within: 1s }
    - send: { event: hurt, to: boss, with: { amount: 199, by: ada } }
    - expect: in(boss.Proud)
    - send: { event: hurt, to: boss, with: { amount: 1, by: ada } }
    - expect: [in(boss.Summoning), boss.pace == 3, count.skeleton == 5]
    - send: { event: hurt, to: boss, with: { amount: 200, by: ada } }
    - expect: [in(boss.Frenzied), boss.pace == 4.2, count.skeleton == 5]
    - send: { event: hurt, to: boss, with: { amount: 200, by: ada } }
    - { expect: [in(room.Won), emitted.round_over == 1, ada.kills == 1], within: 0.2s }
    - expect: room.notice == 'Victory! The warlord is slain.'

- scenario: The warlord hunts a hero in its hall, swings, and stamps after six seconds
  cast:
    ada: { join: { name: Ada, class: knight } }
    boss: { find: warlord }
  steps:
    - wait: 0.1s
    - send: { event: ready, to: ada, from: ada }
    - { expect: in(boss.Wait), within: 1s }
    - place: { ada: "level.throne + [0, 0, -6]" }
    - { states: { boss: [Chase, Swing, Stamp] }, within: 7s }
    - expect: [count.quake == 1, ada.health < 160]
    - { expect: in(boss.Hunt), within: 2s }

- scenario: A hero cannot roll through the warlord
  cast:
    ada: { join: { name: Ada, class: knight } }
    boss: { find: warlord }
  steps:
    - wait: 0.1s
    - send: { event: ready, to: ada, from: ada }
    - { expect: in(boss.Wait), within: 1s }
    - place: { ada: "level.throne + [0, 0, -3]" }
    - input: { ada: { aim: 0, roll: true } }
    - { expect: in(ada.Roll), within: 0.2s }
    - { expect: ada.position.z < boss.position.z - 1.25, for: 0.6s }
    - expect: ada.position.z > level.throne.z - 2.5
