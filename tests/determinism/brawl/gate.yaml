behaviour: gate
variables: { passed: int }
senses: { way: { zone: { box: [5, 2, 3] } } }
noticeable: false
transitions: { event: way.left, run: { set: { passed: passed + 1 } } }
states:
  Open: { do: { wait: "random(0.1s, 3s)" }, transitions: { to: Shut, when: done } }
  Shut: { blocks: true, do: { wait: "random(0.1s, 3s)" }, transitions: { to: Open, when: done } }
