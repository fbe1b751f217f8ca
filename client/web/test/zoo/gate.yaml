behaviour: gate
variables:
  ring: { type: list, of: keys, max: 4, visible_to: all }
  wear: { type: map, key: keys, of: { turns: int, at: vector }, max: 2, visible_to: all }
  pins: { type: list, of: int, max: 2, initial: [3, 1], visible_to: owner }
parallel: true
states:
  Leaf:
    states:
      Shut: { blocks: true, transitions: [{ to: Open, after: 1s }] }
      Open: { transitions: [{ to: Shut, after: 1s }] }
  Lock:
    states:
      Still: { transitions: [{ to: Turning, after: 0.7s }] }
      Turning:
        visible_to: owner
        enter:
          - if: full(ring)
            then: { erase: "ring[0]" }
          - let: { key: pick(keys) }
          - append: { to: ring, value: key }
          - set: { "wear[key].turns": "wear[key].turns + key.teeth", owner: nobody }
          - if: key == iron
            then: { find: { kinds: visitor, sphere: 99, each: { set: { owner: other } } } }
          - emit: { event: clang, with: { ring: ring } }
        transitions: [{ to: Still, after: 0.4s }]
