#include "room/replication/baseline.h"

#include "animation/clip_events.h"
#include "core/prefetch.h"
#include "runtime/animator/parameters.h"

namespace statecast {
namespace {

Ramp ramp_of(const WireLayout::PublicWord& word, const EntityView& self) {
  // Clients are sent a trigger as it fires, and not for how long it stays set.
  // The word of a list or a map is a digest, which they have no use for.
  if (!word.has_value) return {};
  return word.variable->has_rate ? self.ramp(word.slot) : Ramp{self.word(word.slot)};
}

void add_tracks(EntityId entity, std::size_t layer, const LayerState& state,
                std::vector<wire::Track>& tracks) {
  for (std::uint8_t index = 0; index < state.count; ++index) {
    const Track& track = state.tracks()[index];
    tracks.emplace_back(entity.number, state.since.number, state.entered.number, track.time.raw(),
                        track.length.raw(), track.speed.raw(),
                        index == 0 ? state.fade.raw() : track.share, track.state,
                        static_cast<std::uint8_t>(layer), index);
  }
}

/// The next tick on which one of an entity's clips may fire an event, if nothing changes.
Tick next_clip_event(const EntityView& self, std::span<const LayerState> layers) {
  const Animator& animator = self.kind().animator;
  if (!animator.has_clip_events()) return Tick::never();
  // A parameter that is gliding may bring in any clip of a blend.
  if (is_any_parameter_damping(self)) return self.now() + 1;
  const PresentParameters parameters{self};
  Tick next = Tick::never();
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const ClipEvents events{animator, animator.layers[i], layers[animator.source_of(i)], self.now(),
                            parameters};
    next = std::min(next, events.next([](const FiredEvent&) { return true; }));
  }
  return next;
}

}  // namespace

void Baseline::reset(const Entity& entity, const World& world, const WireLayout& layout,
                     States states) {
  id_ = entity.id();
  kind_ = entity.kind;
  progress = {};
  const EntityView self = world.inspect(entity);
  dead_reckoning_ = DeadReckoning{self};
  team_ = self.team();
  owner_ = entity.actor.owner;
  since_ = world.now();
  collections_.resize(self.behaviour().collections.size());
  for (const Variable* variable : self.behaviour().collections) {
    if (variable->visible_to != Visibility::Nobody)
      collections_[variable->collection].reset(self.elements(*variable));
  }
  active_.clear();
  if (layout.has_hidden_states(kind_) && states == States::Included)
    self.states().each([&](StateId id, const State&) { active_.push_back(id); });
  words_.clear();
  for (const auto& word : layout.words(kind_)) words_.push_back(ramp_of(word, self));
  next_clip_event_ = next_clip_event(self, world.population().layers(entity, layers_));
}

void Baseline::add_viewer(View& view, const World& world, const WireLayout& layout, States states,
                          EntityUpdate& snapshot) {
  const Entity& entity = *world.population().find(id_);
  snapshot.movement = dead_reckoning_.movement();
  const EntityView self = world.inspect(entity);
  const Visibility level = clearance_due(view, world, layout);
  const Configuration active = self.states();
  active.each([&](StateId id, const State& state) {
    if (id == StateId::Root || states != States::Included || state.visible_to > level) return;
    const wire::StateEntry entry = entry_of(id, active.entered(state));
    layout.has_hidden_states(kind_) ? view.draft.add(entry) : snapshot.states.push_back(entry);
  });
  send_collections(view, self, world.now(), layout, Visibility::All, Visibility::All);
  for (std::size_t word = 0; word < words_.size(); ++word) {
    if (words_[word] != Ramp{} && layout.words(kind_)[word].visible_to == Visibility::All)
      snapshot.values.push_back(value_of(word, words_[word], world.now(), layout));
  }
  for (std::size_t layer = 0; layer < layers_.size(); ++layer)
    add_tracks(id_, layer, layers_[layer], snapshot.tracks);
  viewers.push_back(&view);
  raise_clearance(view, world, layout, States::ToFollow);
}

void Baseline::remove_viewer(View& view) {
  std::erase(viewers, &view);
  std::erase_if(privileged_, [&](const PrivilegedViewer& viewer) { return viewer.view == &view; });
}

Visibility Baseline::clearance_of(const View& view) const {
  const auto known = std::ranges::find(privileged_, &view, &PrivilegedViewer::view);
  return known == privileged_.end() ? Visibility::All : known->level;
}

Visibility Baseline::clearance_due(const View& view, const World& world,
                                   const WireLayout& layout) const {
  if (!layout.has_secrets(kind_)) return Visibility::All;
  const Entity* entity = world.population().find(id_);
  if (entity == nullptr) return clearance_of(view);
  if (view.player && (view.player == id_ || view.player == entity->actor.owner))
    return Visibility::Owner;
  return view.team && view.team == world.inspect(*entity).team() ? Visibility::Team
                                                                 : Visibility::All;
}

void Baseline::set_clearance(View& view, Visibility level, Tick now) {
  std::erase_if(privileged_, [&](const PrivilegedViewer& viewer) { return viewer.view == &view; });
  if (level != Visibility::All) privileged_.push_back({&view, level});
  view.draft.add(wire::Clearance{id_.number, now.number, static_cast<wire::Visibility>(level)});
}

void Baseline::lower_clearance(View& view, const World& world, const WireLayout& layout) {
  const Visibility before = clearance_of(view);
  const Visibility level = clearance_due(view, world, layout);
  if (level >= before) return;
  set_clearance(view, level, world.now());
  const Behaviour& behaviour = world.game()[kind_].behaviour;
  for (const StateId id : active_) {
    const State& state = behaviour[id];
    if (state.visible_to > level && state.visible_to <= before &&
        behaviour[state.parent].visible_to <= level)
      view.draft.add(entry_of(id, world.now(), true));
  }
}

void Baseline::raise_clearance(View& view, const World& world, const WireLayout& layout,
                               States states) {
  const Visibility level = clearance_due(view, world, layout);
  if (level == Visibility::All) return;
  const Visibility before = clearance_of(view);
  if (level <= before) return;
  const Tick now = world.now();
  set_clearance(view, level, now);

  const auto is_revealed = [&](Visibility needed) { return needed > before && needed <= level; };
  const EntityView self = world.inspect(*world.population().find(id_));
  // Stamped with this tick, since when they were entered is from before the viewer could know.
  self.states().each([&](StateId id, const State& state) {
    if (states == States::Included && is_revealed(state.visible_to))
      view.draft.add(entry_of(id, now));
  });
  for (std::size_t number = 0; const WireLayout::PublicWord& word : layout.words(kind_)) {
    if (is_revealed(word.visible_to) && word.has_value)
      view.draft.add(value_of(number, ramp_of(word, self), now, layout));
    ++number;
  }
  send_collections(view, self, now, layout, static_cast<Visibility>(index_of(before) + 1), level);
}

void Baseline::prefetch_parts() const {
  prefetch<Ramp>(words_);
  prefetch<LayerState>(layers_);
  prefetch<View*>(viewers);
}

bool Baseline::update(const World& world, const WireLayout& layout, bool teleported,
                      EntityUpdate& changes) {
  const Entity& entity = *world.population().find(id_);
  const EntityView self = world.inspect(entity);
  changes.previous_movement = dead_reckoning_.movement();
  if (dead_reckoning_.update(self, teleported)) {
    changes.movement = dead_reckoning_.movement();
    changes.forward_speed = dead_reckoning_.forward_speed();
    changes.last_teleport = dead_reckoning_.last_teleport();
  }

  const bool has_other_team =
      layout.has_teams() && std::exchange(team_, self.team()) != self.team();
  const bool has_other_owner = std::exchange(owner_, entity.actor.owner) != entity.actor.owner;
  if (has_other_owner) broadcast(wire::Ownership{id_.number, world.now().number, owner_.number});
  if (has_other_team || has_other_owner) {
    for (View* view : viewers) lower_clearance(*view, world, layout);
  }
  for (std::size_t number = 0; number < words_.size(); ++number) {
    const WireLayout::PublicWord& word = layout.words(kind_)[number];
    const Ramp ramp = ramp_of(word, self);
    if (std::exchange(words_[number], ramp) == ramp) continue;
    const wire::FullValue value = value_of(number, ramp, world.now(), layout);
    word.visible_to == Visibility::All ? changes.values.push_back(value)
                                       : broadcast_to(word.visible_to, value);
  }

  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    // Every change to a layer sets `since`, so a cross-fade's tracks need not be compared.
    if (world.population().stored_layers(entity)[layer].since == layers_[layer].since) continue;
    const LayerState state = world.population().layer(entity, layer);
    changes.previous_layers.push_back(std::exchange(layers_[layer], state));
    add_tracks(id_, layer, state, changes.tracks);
  }
  // Clients compute clip events themselves, but only up to their last frame's tick, so send one.
  if (std::exchange(next_clip_event_, next_clip_event(self, layers_)) <= world.now()) {
    for (View* view : viewers) view->draft.force_frame();
  }
  return has_other_team || has_other_owner;
}

void Baseline::enter(StateId state, Tick now, const WireLayout& layout) {
  const Behaviour& behaviour = layout.game()[kind_].behaviour;
  const StateId parent = behaviour[state].parent;
  const bool has_siblings_too = behaviour[parent].type == State::Type::Parallel;
  const auto ends = [&](StateId id) {
    return has_siblings_too ? behaviour.is_within(id, state) : behaviour.is_below(id, parent);
  };
  // Parents come first, so this is the state whose place it takes.
  const auto replaced = std::ranges::find_if(active_, ends);
  for (View* view : viewers) {
    const Visibility level = clearance_of(*view);
    if (behaviour[state].visible_to <= level) {
      view->draft.add(entry_of(state, now));
    } else if (replaced != active_.end() && behaviour[*replaced].visible_to <= level) {
      view->draft.add(entry_of(*replaced, now, true));
    }
  }
  std::erase_if(active_, ends);
  active_.push_back(state);
}

void Baseline::note(const Changes::Edit& edit, Tick now) {
  if (since_ == now) return;
  const std::size_t stride = edit.variable->type.stride();
  const auto& [index, removed, inserted] = edit.splice;
  collections_[edit.variable->collection].note(
      {index * stride, removed * stride, inserted * stride});
}

void Baseline::update_collection(const Variable& variable, const World& world,
                                 const WireLayout& layout) {
  const Entity* entity = world.population().find(id_);
  if (entity == nullptr) return;
  collections_[variable.collection].update(
      world.inspect(*entity).elements(variable),
      [&](const Splice& splice, std::span<const Word> inserted) {
        broadcast_to(variable.visible_to, splice_of(variable, splice, world.now(), layout),
                     inserted);
      });
}

void Baseline::send_collections(View& view, const EntityView& self, Tick now,
                                const WireLayout& layout, Visibility lowest,
                                Visibility highest) const {
  for (const Variable* variable : self.behaviour().collections) {
    if (variable->visible_to < lowest || variable->visible_to > highest) continue;
    const std::span<const Word> words = self.elements(*variable);
    // A collection starts empty, but a viewer may have kept it from an earlier clearance.
    if (words.empty() && lowest == Visibility::All) continue;
    view.draft.add(splice_of(*variable, {0, wire::all_words, words.size()}, now, layout), words);
  }
}

wire::Splice Baseline::splice_of(const Variable& variable, const Splice& splice, Tick now,
                                 const WireLayout& layout) const {
  return {id_.number,
          now.number,
          static_cast<std::uint32_t>(splice.index),
          static_cast<std::uint32_t>(splice.removed),
          static_cast<std::uint32_t>(splice.inserted),
          layout.word_of(kind_, variable.slot).value()};
}

wire::FullValue Baseline::value_of(std::size_t word, const Ramp& ramp, Tick now,
                                   const WireLayout& layout) const {
  return wire::value_of(id_, word, ramp.rebased(now, layout.words(kind_)[word].variable->bounds));
}

}  // namespace statecast
