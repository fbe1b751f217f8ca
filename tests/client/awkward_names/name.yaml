behaviour: name
variables:
  backstage: int
  max_hp: { type: int, visible_to: all }
  maxHp: { type: float, visible_to: owner }
  variables: { type: text, visible_to: all }
  vector: { type: vector, visible_to: all }
  variable_key: { type: entity, visible_to: all }
  equals: { type: enum, choices: ["null", "Null", EqualsChoice], visible_to: all }
  größe: { type: bool, visible_to: all }
  hurt: { type: trigger, visible_to: all }
  "0": { type: trigger, visible_to: all }
update:
  - emit: { event: hurt, to: everyone }
  - emit: { event: hurt.by.fire, to: everyone }
  - emit: { event: hurt_by_fire, to: everyone }
states:
  States:
    states:
      Memory: { history: deep }
      Idle:
      idle:
  namespace:
    states:
      Idle:
      "a\u2028b":
      "`${x}` \\u0041":
