behaviour: lookout

senses:
  neighbour: { sight: { notices: lookout, range: 15 } }

parallel: true
states:
  Legs:
    states:
      Stand:
        transitions:
          - { to: Wander, when: wanders }
      Wander:
        do: { wander: { within: 15, speed: 2 } }
        transitions: []
  Eyes:
    states:
      Alone:
        transitions:
          - { to: Company, when: neighbour.distance < 5 }
      Company:
        transitions:
          - { to: Alone, when: neighbour.distance > 6 }
