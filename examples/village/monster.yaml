# Each kind gives it a row of tables/monsters.csv.
behaviour: monster
animator: body.yaml

tuning: { stats: monsters.rat }

senses:
  prey: { sight: { notices: hero, range: 9 } }

define:
  armour: stats.defence
  # The troll chooses otherwise.
  target: prey
  has_target: prey.visible

actions:
  drop_loot:
    - let: { drop: pick(d in loot where d.monster == stats by d.weight) }
    - if: drop.item != none
      then:
        spawn:
          kind: sack
          owner: last_hurt_by
          with:
            bag:
              drop.item: random_int(1, drop.most)

enter: { send: { event: born, to: owner } }
states:
  Alive:
    include: mortal.yaml
    with: { full_health: stats.health }
    transitions:
      - { to: Dead, when: health <= 0, priority: 100 }
    states:
      Roam:
        do: { wander: { within: 3, speed: 1, wait: 3s } }
        transitions: { to: Chase, when: has_target }
      Chase:
        do: { follow: { target: target, speed: stats.speed * haste, stop_at: 0.8 * stats.reach } }
        transitions:
          - { to: Roam, when: not has_target }
          - { to: Chase, when: failed, after: 1s, reenter: true }
          - { when: "distance(self, target) <= stats.reach", cooldown: stats.swing_time, run: { trigger: Attack } }
          - event: clip.hit
            when: distance(self, target) <= stats.reach
            run:
              send:
                event: hurt
                to: target
                with: { amount: stats.attack + attack_bonus, by: self, buff: stats.inflicts }

  Dead:
    final: true
    enter: [{ set: { Dead: true } }, drop_loot, { remove: { after: 2s } }]
