behaviour: player
