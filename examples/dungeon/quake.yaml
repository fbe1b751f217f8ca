# The warlord's area attack. It marks the floor for a moment, and then throws back whoever is on it.
behaviour: quake

noticeable: false
do:
  - wait: 1.2s
  - find:
      sphere: 3.5
      kinds: [knight, archer]
      each:
        send:
          event: hurt
          to: other
          with:
            amount: 25
            push: direction(yaw_of(other.position - owner.position)) * 8 + [0, 5, 0]
  - remove
