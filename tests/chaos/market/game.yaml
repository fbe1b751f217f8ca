# Players trade all the time and travel now and then. Nothing makes or destroys gold or items.
game: market

settings: { tick_rate: 10, resume_grace: 4s }
tables: { items: items.csv }
levels:
  town: { width: 12, depth: 12 }
  cave: { width: 8, depth: 8 }
inputs: { move: stick, leave: button }

events:
  progress: { user: text, ticks: int }

kinds: { trader: trader.yaml }
players:
  kind: trader
  at: anywhere
  parameters: { user: text }
  with: { name: join.user }
