behaviour: gate
states:
  Shut: { blocks: true, transitions: [{ to: Open, after: 1s }] }
  Open: { transitions: [{ to: Shut, after: 1s }] }
