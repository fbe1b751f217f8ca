# The room: it waits until everyone is ready, fills the dungeon, and calls the end.
behaviour: rounds

variables:
  players: { type: int, visible_to: all }
  players_ready: { type: int, visible_to: all }
  notice: { type: text, visible_to: all } # The game page shows it to every player.
  standing: int
  began: float

transitions:
  - event: player_joined
    run:
      - set: { players: players + 1 }
      - emit: { event: joined, to: everyone, with: { player: event.sender } }
  - event: player_dropped
    run:
      emit:
        event: cut_off
        to: everyone
        with: { name: event.sender.name, kills: event.sender.kills }
  - event: player_left
    run:
      - set: { players: players - 1, players_ready: 0 }
      - if: in(Playing) and event.sender.kills > 0
        then:
          emit:
            event: score
            to: host
            with: { name: event.sender.name, kills: event.sender.kills }

states:
  Lobby:
    enter:
      - set: { players_ready: 0 }
      - set: { notice: "'Everyone must press ready to begin.'" }
    transitions:
      - to: Playing
        when: players > 0 and players_ready == players
      - every: 0.2s
        run:
          find:
            sphere: 100
            through_walls: true
            kinds: [knight, archer]
            where: other.ready
            count: players_ready

  Playing:
    enter:
      - set: { began: time, standing: players }
      - set: { notice: "'Use the lever, and slay the warlord.'" }
      - spawn: { kind: skeleton, at: [-8, 0, -12], yaw: 180 }
      - spawn: { kind: skeleton, at: [8, 0, -12], yaw: 180 }
      - spawn: { kind: skeleton, at: [0, 0, -6], yaw: 180 }
      - spawn: { kind: bowman, at: [-9, 0, 2], yaw: 180 }
      - spawn: { kind: bowman, at: [9, 0, 2], yaw: 180 }
      - spawn: { kind: warlord, at: level.throne, yaw: 180 }
      - spawn: { kind: potion, at: [-10, 0, -15] }
      - spawn: { kind: potion, at: [0, 0, 2] }
      - spawn: { kind: potion, at: [-10, 0, 13] }
      - spawn: { kind: potion, at: [10, 0, 13] }
    transitions:
      - { to: Won, event: warlord_fell }
      - { to: Lost, when: standing == 0 }
      - { to: Lost, after: 15min }
      # The dead are not noticeable, so no search finds them.
      - every: 0.2s
        run:
          find: { sphere: 100, through_walls: true, kinds: [knight, archer], count: standing }

  Over:
    transitions:
      - { to: Lobby, after: 8s }
    states:
      Won:
        enter:
          - set: { notice: "'Victory! The warlord is slain.'" }
          - emit: { event: round_over, to: host, with: { won: true, seconds: time - began } }
      Lost:
        enter:
          - set: { notice: "'Defeat. The warlord keeps the dungeon.'" }
          - emit: { event: round_over, to: host, with: { won: false, seconds: time - began } }
