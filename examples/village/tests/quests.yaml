- scenario: The elder gives a quest, waits for the goods, pays, and gives the next
  cast:
    ada: { join: { name: Ada }, at: [3, 0, 2] }
    bo: { join: { name: Bo }, at: [3, 0, 3] }
  always: size(bo.journal) == 0
  steps:
    - wait: 0.1s
    - tap: { ada: use }
    - { expect: ["ada.journal[rats] == begun", emitted.said == 1], within: 0.2s }
    - set: { ada.bag: { rat_tail: 2 } }
    - tap: { ada: use }
    - { expect: [emitted.said == 2, "ada.bag[rat_tail] == 2", ada.gold == 50], within: 0.2s }
    - set: { ada.bag: { rat_tail: 4 } }
    - tap: { ada: use }
    - { expect: "ada.journal[rats] == finished", within: 0.2s }
    - expect: [ada.gold == 80, "ada.bag[rat_tail] == 1", "ada.bag[wolf_tooth] == 1"]
    - tap: { ada: use }
    - { expect: "ada.journal[silk] == begun", within: 0.2s }

- scenario: No quest pays twice
  cast:
    ada:
      join: { name: Ada }
      at: [3, 0, 2]
      with: { journal: { rats: finished, silk: finished, troll: finished }, bag: { rat_tail: 9 } }
  steps:
    - wait: 0.1s
    - tap: { ada: use }
    - { expect: [emitted.said == 1, ada.gold == 50], within: 0.2s }
