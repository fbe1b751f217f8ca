# Its player uses every part that a client can predict, and nothing else touches that player.
game: acrobat
level:
  width: 30
  depth: 30
  boxes: [{ at: [0, 0, 4], size: [5, 0.6, 2], yaw: 20 }]
tables:
  props: { rows: { hoop: { time: 0.5, weight: 1 }, club: { time: 0.7, weight: 2 } }, visible: [time, weight] }
inputs: { move: stick, lean: axis, jump: button, trick: button, aim: angle }
events: { bell: { loudness: float } }
kinds: { acrobat: acrobat.yaml }
players: { kind: acrobat, predict: true }
