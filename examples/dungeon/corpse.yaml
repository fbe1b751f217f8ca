# The end of a monster.
behaviour: corpse
animator: body.yaml

variables:
  last_hurt_by: entity

noticeable: false
enter:
  - set: { Dead: true }
  - send: { event: scored, to: last_hurt_by }
  - remove: { after: 5s }
transitions: []
