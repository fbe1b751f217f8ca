# A player with a sprite sheet, whose facings have different lengths and directions.
game: sprites
inputs: { move: stick }
kinds: { walker: walker.yaml }
players: { kind: walker, at: [0, 0, 0], predict: true }
