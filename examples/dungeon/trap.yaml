# Spikes that rise soon after someone steps on them.
behaviour: trap

senses:
  plate: { zone: { box: [3, 1, 4], kinds: [knight, archer] } }

noticeable: false
states:
  Armed:
    transitions:
      - { to: Click, when: plate.count > 0 }
  Click:
    transitions:
      - { to: Spikes, after: 0.4s }
  Spikes:
    enter:
      find:
        box: [3, 1, 4]
        kinds: [knight, archer]
        each: { send: { event: hurt, to: other, with: { amount: 20 } } }
    transitions:
      - { to: Armed, after: 1s }
