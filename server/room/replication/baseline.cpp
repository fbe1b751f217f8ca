#include "room/replication/baseline.h"

#include "animation/clip_events.h"
#include "core/prefetch.h"
#include "runtime/animator/parameters.h"

namespace statecast {
namespace {

Ramp ramp_of(const WireLayout::PublicWord& word, const EntityView& self) {
  // Clients are sent a trigger as it fires, and not for how long it stays set.
  if (word.variable->type.is_trigger()) return {};
  return word.variable->has_rate ? self.ramp(word.slot) : Ramp{self.word(word.slot)};
}

void each_track(EntityId entity, std::size_t layer, const LayerState& state,
                FunctionRef<void(const wire::Track&)> visit) {
  for (std::uint8_t index = 0; index < state.count; ++index) {
    const Track& track = state.tracks()[index];
    visit({entity.number, state.since.number, state.entered.number, track.time.raw(),
           track.length.raw(), track.speed.raw(), index == 0 ? state.fade.raw() : track.share,
           track.state, static_cast<std::uint8_t>(layer), index});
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

void Baseline::reset(const Entity& entity, const World& world, const WireLayout& layout) {
  id_ = entity.id();
  kind_ = entity.kind;
  const EntityView self = world.inspect(entity);
  dead_reckoning_ = DeadReckoning{self};
  team_ = self.team();
  words_.clear();
  for (const auto& word : layout.words(kind_)) words_.push_back(ramp_of(word, self));
  next_clip_event_ = next_clip_event(self, world.population().layers(entity, layers_));
}

void Baseline::add_viewer(View& view, const World& world, const WireLayout& layout, States states) {
  FrameDraft& draft = view.draft;
  const Entity& entity = *world.population().find(id_);
  draft.add(wire::Enter{id_.number, world.now().number, static_cast<std::uint16_t>(kind_),
                        entity.actor.owner.number});
  draft.add(dead_reckoning_.movement());
  const Configuration active = world.inspect(entity).states();
  active.each([&](StateId id, const State& state) {
    if (id == StateId::Root || states == States::ToFollow) return;
    draft.add(
        wire::StateEntry{id_.number, active.entered(state).number, static_cast<std::uint16_t>(id)});
  });
  for (std::size_t word = 0; word < words_.size(); ++word) {
    if (words_[word] != Ramp{} && layout.words(kind_)[word].visible_to == Visibility::All)
      draft.add(value_of(word, words_[word], world.now(), layout));
  }
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    each_track(id_, layer, layers_[layer], [&](const wire::Track& track) { draft.add(track); });
  }
  viewers.push_back(&view);
  update_visibility(view, world, layout);
}

void Baseline::remove_viewer(View& view) {
  std::erase(viewers, &view);
  std::erase_if(privileged_, [&](const PrivilegedViewer& viewer) { return viewer.view == &view; });
}

void Baseline::update_visibility(View& view, const World& world, const WireLayout& layout) {
  const Entity* entity = layout.has_secrets(kind_) ? world.population().find(id_) : nullptr;
  if (entity == nullptr) return;
  const EntityView self = world.inspect(*entity);
  Visibility level = view.team && view.team == self.team() ? Visibility::Team : Visibility::All;
  if (view.player && (view.player == id_ || view.player == entity->actor.owner))
    level = Visibility::Owner;

  const auto known = std::ranges::find(privileged_, &view, &PrivilegedViewer::view);
  const Visibility before = known == privileged_.end() ? Visibility::All : known->level;
  if (level == before) return;
  if (known != privileged_.end()) privileged_.erase(known);
  if (level != Visibility::All) privileged_.push_back({&view, level});

  view.draft.add(
      wire::Clearance{id_.number, world.now().number, static_cast<wire::Visibility>(level)});
  // Read the entity, since `words_` may still have values from before the viewer could see them.
  for (std::size_t number = 0; const WireLayout::PublicWord& word : layout.words(kind_)) {
    if (word.visible_to > before && word.visible_to <= level && !word.variable->type.is_trigger())
      view.draft.add(value_of(number, ramp_of(word, self), world.now(), layout));
    ++number;
  }
}

void Baseline::broadcast(const wire::FullValue& value, Visibility visible_to) const {
  if (visible_to == Visibility::All) return broadcast(value);
  for (const auto& [view, level] : privileged_) {
    if (level >= visible_to) view->draft.add(value);
  }
}

void Baseline::prefetch_parts() const {
  prefetch<Ramp>(words_);
  prefetch<LayerState>(layers_);
  prefetch<View*>(viewers);
}

void Baseline::update(const World& world, const WireLayout& layout, bool teleported) {
  const Entity& entity = *world.population().find(id_);
  const EntityView self = world.inspect(entity);
  if (dead_reckoning_.update(self, teleported)) broadcast(dead_reckoning_.movement());

  if (layout.has_teams() && std::exchange(team_, self.team()) != self.team()) {
    for (View* view : viewers) update_visibility(*view, world, layout);
  }
  for (std::size_t number = 0; number < words_.size(); ++number) {
    const WireLayout::PublicWord& word = layout.words(kind_)[number];
    const Ramp ramp = ramp_of(word, self);
    if (std::exchange(words_[number], ramp) != ramp)
      broadcast(value_of(number, ramp, world.now(), layout), word.visible_to);
  }

  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    const LayerState state = world.population().layer(entity, layer);
    if (layers_[layer] == state) continue;
    layers_[layer] = state;
    each_track(id_, layer, state, [&](const wire::Track& track) { broadcast(track); });
  }
  // Clients compute clip events themselves, but only up to their last frame's tick, so send one.
  if (std::exchange(next_clip_event_, next_clip_event(self, layers_)) <= world.now()) {
    for (View* view : viewers) view->draft.force_frame();
  }
}

wire::FullValue Baseline::value_of(std::size_t word, const Ramp& ramp, Tick now,
                                   const WireLayout& layout) const {
  return wire::value_of(id_, word, ramp.rebased(now, layout.words(kind_)[word].variable->bounds));
}

}  // namespace statecast
