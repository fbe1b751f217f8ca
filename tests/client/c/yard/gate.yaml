behaviour: gate
animator: { sheet: gate.json, layers: { Base: { states: { Shut: } } } }
states:
  Shut: { blocks: true }
