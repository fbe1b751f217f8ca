behaviour: knight
include: hero.yaml
with: { vigour: 160 }

transitions:
  - event: strike
    run:
      find:
        cone: 2.8
        angle: 130
        team: other
        each:
          send: { event: hurt, to: other, with: { amount: 30, push: direction(yaw) * 5, by: self } }
