# Chests in view of every player, each of which changes one element of its list on every tick.
game: hoard
tuning: { length: 10 }
settings: { send_interval: 1, client_bytes_per_second: 10000000 }
level: { width: 20, depth: 20 }
kinds: { player: player.yaml, chest: chest.yaml }
players: { kind: player }
spawn: { kind: chest, at: anywhere, count: 100 }
