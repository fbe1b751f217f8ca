# Lookouts, one to every 100 square metres, who all sense each other. Size it with --set lookouts=N.
# They stand still, unless it is run with --set wanders=true.
game: lookouts

tuning:
  lookouts: 20000
  wanders: false
  side: max(sqrt(100 * lookouts), 1)

level: { width: side, depth: side }

kinds:
  lookout: lookout.yaml

spawn: { kind: lookout, at: anywhere, count: lookouts }
