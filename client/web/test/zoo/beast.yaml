behaviour: beast
animator: body.yaml

variables:
  hunger: { type: float, min: -3, max: 4, visible_to: all }
  count: { type: int, visible_to: all }
  awake: { type: bool, visible_to: all }
  mood: { type: enum, choices: [calm, cross], visible_to: all }
  den: { type: vector, visible_to: all }
  friend: { type: entity, visible_to: all }
  motto: { type: text, visible_to: all }
  team: { type: int, visible_to: all }
  plan: { type: float, visible_to: team }
  secret: { type: int, initial: 7, visible_to: owner }

senses:
  other: { sight: { notices: visitor, range: 30 } }

parallel: true
states:
  Legs:
    states:
      Roam:
        do: { patrol: { within: 12, speed: 4, wait: 0.3s, turn_rate: 300 } }
        rates: { hunger: 2.7, plan: 1.5 }
        enter: { set: { awake: true, mood: calm, team: 0, motto: '"grr"' } }
        transitions:
          - { to: Rest, after: 2.5s }
      Rest:
        rates: { hunger: -7 }
        enter:
          - set:
              {
                awake: false,
                mood: cross,
                team: 1,
                friend: other,
                motto: '"a long day in Zürich, 動物園"',
              }
          - set: { den: "vector(random(-9.0, 9.0), 0, random(-9.0, 9.0))" }
          - teleport: den
          - emit:
              event: roar
              to: everyone
              with:
                {
                  loudness: hunger,
                  times: count,
                  awake: true,
                  mood: mood,
                  den: den,
                  friend: friend,
                  motto: motto,
                }
        states:
          Settle:
            transitions: [{ to: Doze }]
          Doze:
            enter: { emit: snore }
            transitions: [{ to: Roam, after: 1s }]
  Mind:
    transitions:
      - every: 0.3s
        run:
          - set: { count: count - 1234567891, Pick: "random_int(0, 7)", Rate: "random(-2.0, 3.0)" }
          - set: { X: "random(-2.0, 2.0)", Y: "random(-2.0, 2.0)", Part: "random(0.0, 1.0)" }
          - choose: [{ run: { trigger: Go } }, { run: { trigger: Wave } }]
