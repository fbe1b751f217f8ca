# Names that are keywords, that clash once their case changes, or that need escaping.
game: '1 */ "awkward" \ game'
parameters:
  class: [default, Default, "2", 'a"b\', "трудно", "😀"]
  room_parameters: int
  ranked: { type: bool, trusted: true }
inputs: { int: button, Int: button, controls: axis, button_key: button, "a b": stick, "→": angle }
events:
  hurt: { hurt: float, from_event: entity, values: vector, e: text }
  hurt.by.fire:
  hurt_by_fire: { "1": int }
  unheard_of: { backstage: int }
messages:
  new: { with: { new: bool, toString: int, constructor: text, value: [value__, "-", "+"] } }
  get_type:
  typed_message: { with: { set_field: float, a: [x], a_choice: [y], choices: vector } }
  "say.${it}": { with: { __proto__: int } }
kinds:
  name: name.yaml
  kinds: bare.yaml
  States: bare.yaml
  "0": bare.yaml
  "</summary> 犬": bare.yaml
players:
  parameters:
    parameters: int
    user: text
    rank: { type: int, trusted: true }
  kind: name
  at: [0, 0, 0]
