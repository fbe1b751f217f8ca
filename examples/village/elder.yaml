# Gives the quests of tables/quests.csv, in order. Each hero's progress is in its own journal.
behaviour: elder
animator: body.yaml

variables:
  name: { type: text, initial: Elder Osk, visible_to: all }

actions:
  talk_to(hero):
    - let: { quest: "first(q in quests where hero.journal[q] != finished)" }
    - if: quest == none
      then: { say: { hero: hero, line: format(lines.no_quest.text) } }
      else:
        if: contains(hero.journal, quest)
        then: { settle: { hero: hero, quest: quest } }
        else: { begin: { hero: hero, quest: quest } }

  begin(hero, quest):
    exchange:
      do:
        set:
          hero.journal[quest]: begun
      then: { say: { hero: hero, line: format(quest.request) } }

  settle(hero, quest):
    exchange:
      do:
        - take: { who: hero, item: quest.wants, count: quest.count }
        - give: { who: hero, item: quest.gives, count: 1 }
        - set:
            hero.gold: hero.gold + quest.gold
            hero.journal[quest]: finished
      then: { say: { hero: hero, line: format(quest.thanks) } }
      else: { say: { hero: hero, line: format(lines.not_yet.text) } }

  say(hero, line): { emit: { event: said, to: hero, with: { speaker: name, line: line } } }

transitions:
  - { event: talk, run: { talk_to: "as(event.sender, hero)" } }
