behaviour: stone
variables: { velocity: vector }
noticeable: false
do:
  fly:
    velocity: velocity
    ballistic: true
    radius: 0.5
    hit: { send: { event: struck, to: other, with: { push: "velocity / 3 + [0, 4, 0]" } } }
transitions: { when: done or failed, run: { remove: { after: 0.5s } } }
