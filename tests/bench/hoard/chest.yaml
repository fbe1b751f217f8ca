behaviour: chest
variables:
  coins: { type: list, of: int, max: 1000, visible_to: all }
  changes: int
enter: { set: { coins: range(length) } }
update:
  set: { changes: changes + 1, "coins[random_int(0, length - 1)]": -changes }
