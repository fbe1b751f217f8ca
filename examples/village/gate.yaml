behaviour: gate

variables:
  leads_to: { type: level, visible_to: all }

senses:
  near: { zone: { sphere: 1.8, kinds: hero } }

noticeable: false
transitions:
  - event: near.entered
    run: { travel: { player: event.sender, to: leads_to, with: { by_gate: true } } }
