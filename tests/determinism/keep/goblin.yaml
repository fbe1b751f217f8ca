# A shy creature that wanders outside the walls.
behaviour: goblin
animator: humanoid.yaml

senses:
  stranger: { sight: { notices: [player, guard, captain], range: 4 } }

states:
  Wander:
    do: { wander: { within: 6, speed: 1.2, wait: "random(1s, 4s)", turn_rate: 270 } }
    transitions:
      - { to: Bolt, when: stranger.visible, after: 1s }

  Bolt:
    do: { flee: { from: stranger.position, speed: 6, distance: 9, turn_rate: 720 } }
    transitions:
      - { to: Wander, when: done or failed }
