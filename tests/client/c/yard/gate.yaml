behaviour: gate
states:
  Shut: { blocks: true }
