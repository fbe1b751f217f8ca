# Something to practise on while the others get ready.
behaviour: dummy
animator: body.yaml

include: mortal.yaml
with: { weight: 1000 }
rates: { health: 2 }
