# Runs with the program of ../extension.cpp, which adds halve, circle and company.
game: moths
level: { width: 20, depth: 20 }
kinds: { moth: moth.yaml }
spawn: { kind: moth, at: anywhere, count: 12 }
