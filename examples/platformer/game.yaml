# yaml-language-server: $schema=statecast.schema.json
# A side-on platformer: run, jump twice, gather coins, stomp on snails and reach the flag.
game: platformer

settings:
  gravity: 50 # Far more than the Earth's, which makes a jump feel brisk.

level: # Open the map in Tiled. An object there becomes an entity if its class is a kind.
  tiles: { file: meadow.tmx, view: side, tile_size: 1, solid: [ground], one_way: [ledges] }

inputs: # Behaviours read these as input.run and input.jump.pressed.
  run: axis
  jump: button

kinds: # Sizes are in metres, and a tile is one metre.
  hero: { behaviour: hero.yaml, body: { radius: 0.35, height: 0.9 } }
  snail: { behaviour: snail.yaml, body: { radius: 0.45, height: 0.7 } }
  coin: { behaviour: coin.yaml, body: { radius: 0.3, height: 0.9, gravity: 0 } }
  flag: { behaviour: flag.yaml, body: { radius: 0.2, height: 2.5 } }
  lift: { behaviour: lift.yaml, body: { box: [3, 0.75, 3], one_way: true, gravity: 0 } }

players: # What each client gets when it joins.
  kind: hero
  at: level.start + vector(random(-1, 1), 0, 0)
  predict: true # Clients run their own hero, so it answers the controls at once.
