behaviour: moth

variables:
  energy: { type: float, initial: 8, visible_to: all }

senses:
  friends: { company: 5 }

states:
  Rest:
    rates: { energy: 1 }
    transitions:
      - { to: Dance, when: friends > 0 and energy >= 8 }
  Dance:
    do: { circle: { speed: 2 + friends, lap: 2s } }
    exit: { halve: energy }
    transitions:
      - { to: Rest, when: done }
