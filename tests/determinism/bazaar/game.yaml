# Traders who use every operation on tables, lists and maps, with no input.
game: bazaar
tuning: { cries: true }
tables:
  goods:
    visible: [price]
    rows:
      salt: { price: 2, weight: 5, keeps: 1.5s }
      silk: { price: 11, weight: 0.5, keeps: 4s }
      figs: { price: 3, weight: 2.25, keeps: 20 ticks }
events:
  offer: { wares: { type: list, of: goods, max: 8 } }
kinds: { trader: trader.yaml }
spawn: { kind: trader, count: 6, at: "[random(-4, 4), 0, random(-4, 4)]" }
players: { kind: trader }
