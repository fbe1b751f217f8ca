#include "room/replication/replicator.h"

#include <ranges>

#include "core/prefetch.h"
#include "runtime/own_record.h"
#include "wire/values.h"

namespace statecast {
namespace {

/// Hysteresis: an entity leaves a view this much further out than it enters, so it cannot flicker.
constexpr Fixed leave_margin = Fixed::one();
constexpr Ticks refreshes_per_second = 5;

bool is_within(const Vec3& point, const View& view, Fixed radius) {
  return raw_square(point - view.centre) <= raw_square(radius);
}

wire::FullValue firing_of(EntityId entity, std::uint16_t word, Tick tick) {
  return wire::value_of(entity, word, {.base = 1, .since = tick});
}

}  // namespace

View& Replicator::open(EntityId player, const Viewpoint& viewpoint) {
  View& view = views_.emplace_back(View{.player = player,
                                        .phase = views_opened_++,
                                        .centre = viewpoint.centre.value_or(world_.game().middle()),
                                        .team = viewpoint.team,
                                        .followed = viewpoint.followed});
  if (player) views_by_player_[player.number] = &view;
  return view;
}

View& Replicator::open_early(EntityId player, const std::optional<Viewpoint>& viewpoint) {
  View& view = open(player, viewpoint.value_or(Viewpoint{}));
  if (const auto& players = world_.game().players;
      !viewpoint && players && players->placements.front().at) {
    if (const auto start = players->placements.front().at->constant())
      view.centre = start->vector();
  }
  arrivals_.clear();
  refresh(view);
  for (const auto& [to, entity] : arrivals_) show(*to, *entity);
  view.next_refresh = {};
  return view;
}

void Replicator::close(View& view) {
  for (const EntityIndex index : view.seen) hide(view, *baselines_by_index_[index]);
  views_by_player_.erase(view.player.number);
  views_.remove_if([&](const View& other) { return &other == &view; });
}

void Replicator::publish() {
  // The order keeps the wire's promises: nothing is stamped with the tick on which an entity goes
  // out of range, a full state already has that tick's changes, and that tick's events follow it.
  encoder_.begin_tick();
  schedule_early_refreshes();
  arrivals_.clear();
  for (View& view : views_) {
    if (view.next_refresh > world_.now()) continue;
    const std::size_t first = arrivals_.size();
    refresh(view);
    limit_arrivals(view, first);
  }
  if (layout_->has_teams()) update_teams();
  // An entity spawned on this tick is shown first, so its viewers get each state that it enters.
  for (const auto& [view, entity] : arrivals_) {
    if (world_.spawn_tick(*entity) == world_.now())
      show(*view, *entity, Baseline::States::ToFollow);
  }
  publish_changes();
  publish_edits();
  raise_clearances();
  for (const auto& [view, entity] : arrivals_) {
    if (world_.spawn_tick(*entity) != world_.now()) show(*view, *entity);
  }
  publish_triggers();
  for (const Changes::Emission& emission : world_.changes().emitted) {
    if (emission.to != Audience::Host) publish(emission);
  }

  for (const EntityId id : world_.changes().removed) {
    Baseline* baseline = baseline_of(id);
    while (baseline != nullptr && !baseline->viewers.empty()) {
      View& view = *baseline->viewers.back();
      std::erase(view.seen, id.index());
      hide(view, *baseline);
    }
  }
}

bool Replicator::is_due(const View& view, bool has_other_news) const {
  if (!view.last_frame) return true;
  const Ticks waited = world_.now() - *view.last_frame;
  return waited >= heartbeat_interval() || ((has_other_news || !view.draft.is_empty()) &&
                                            waited % world_.game().settings.send_interval == 0);
}

MessageView Replicator::take_frame(View& view, const FrameHeader& header) {
  const Tick now = world_.now();
  const std::vector<wire::Movement> deferred = fit_to_budget(view, header);
  const bool is_plain = header.is_empty() && !view.draft.defines_patterns() && view.last_frame &&
                        now - *view.last_frame <= wire::plain_frame_ticks;
  MessageView frame;
  std::size_t manifest_bytes = 0;
  if (is_plain) {
    frame.head = view.draft.write_plain(workspace_, now);
  } else {
    flatbuffers::FlatBufferBuilder& builder = workspace_.builder;
    builder.Clear();
    flatbuffers::Offset<wire::Manifest> manifest;
    if (header.manifest_options != nullptr) {
      manifest = layout_->write_manifest(builder, view.player, *header.manifest_options);
      frame.tail = layout_->manifest_tail(*header.manifest_options);
    }
    manifest_bytes = builder.GetSize();
    const auto own = header.own != nullptr ? write_own(view.player, *header.own) : 0;
    frame.head = view.draft.write(workspace_, now, header, encoder_.patterns(), manifest, own);
  }

  view.budget.spend(static_cast<Word>(frame.head.size() - manifest_bytes), now,
                    world_.game().settings);
  for (const wire::Movement& movement : deferred) view.draft.add(DraftMovement{movement});
  view.last_frame = now;
  if (header.epoch != 0 && header.gap_from) encoder_.begin_epoch(view);
  return frame;
}

flatbuffers::Offset<wire::Own> Replicator::write_own(EntityId player, std::vector<Word>& sent) {
  own_words_.clear();
  const Entity* entity = world_.population().find(player);
  // A reload may leave a player as a kind that clients can no longer join as.
  if (const auto* program =
          entity != nullptr ? world_.game().program->find(entity->kind) : nullptr) {
    world_.solids_near(*entity, own_solids_);
    pack_own(world_.inspect(*entity), *program, world_.population().layers(*entity, own_layers_),
             own_solids_, world_.pending_events(*entity), own_words_);
  }
  if (own_words_ == sent) return {};
  sent.resize(own_words_.size());
  own_changes_.clear();
  for (std::uint32_t i = 0; i < own_words_.size(); ++i) {
    if (std::exchange(sent[i], own_words_[i]) != own_words_[i])
      own_changes_.emplace_back(own_words_[i], i);
  }
  return wire::CreateOwnDirect(workspace_.builder, static_cast<std::uint32_t>(sent.size()),
                               &own_changes_);
}

std::vector<wire::Movement> Replicator::fit_to_budget(View& view, const FrameHeader& header) const {
  // The budget is earned by ticks, and a pause has none.
  const Word bytes =
      header.paused ? INT32_MAX : view.budget.bytes_left(world_.now(), world_.game().settings);
  if (view.draft.bytes() <= bytes && !header.was_held && !view.budget.has_deferred()) return {};
  keep_newest(view.draft, [&](const wire::Value& value) {
    const Baseline* baseline = baseline_of({value.entity()});
    return baseline == nullptr ||
           layout_->words(baseline->kind())[value.word()].variable->type.is_trigger();
  });
  return view.budget.defer_movements(view.draft, bytes, view.centre, view.player, world_.now());
}

void Replicator::limit_arrivals(View& view, std::size_t first) {
  const std::span arrivals = std::span{arrivals_}.subspan(first);
  if (arrivals.empty()) return;
  Word bytes = 0;
  for (const auto& [to, entity] : arrivals)
    bytes += layout_->full_state_bytes(world_.inspect(*entity));
  // Arrivals get half of the budget, so that entities in view go on moving. The player, the room
  // and one more entity are always let in.
  const Word share = view.budget.bytes_left(world_.now(), world_.game().settings) / 2;
  const Word entering = std::ssize(view.draft.records<wire::Enter>()) +
                        std::ssize(view.draft.records<wire::Arrival>());
  const Word affordable = std::max<Word>(share * std::ssize(arrivals) / bytes - entering, 3);
  if (std::ssize(arrivals) <= affordable) return;
  std::ranges::nth_element(arrivals, arrivals.begin() + affordable, {}, [&](const auto& arrival) {
    const Entity& entity = *arrival.second;
    return std::tuple{entity.id() != view.player && entity.kind != world_.game().room,
                      raw_square(position_of(entity) - view.centre), entity.id()};
  });
  arrivals_.resize(first + affordable);
  view.next_refresh = world_.now() + 1;
}

void Replicator::schedule_early_refreshes() {
  const Changes& changes = world_.changes();
  const Fixed radius = world_.game().settings.view_radius;
  for (const auto* sudden : {&changes.spawned, &changes.teleported}) {
    for (const EntityId id : *sudden) {
      const Entity* entity = world_.population().find(id);
      if (entity == nullptr) continue;
      const Vec3 position = position_of(*entity);
      const bool is_everywhere = world_.population().kind_of(*entity).always_in_view;
      for (View& view : views_) {
        if (is_everywhere || is_within(position, view, radius)) view.next_refresh = changes.tick;
      }
      if (const Baseline* baseline = baseline_of(id)) {
        for (View* view : baseline->viewers) view->next_refresh = changes.tick;
      }
    }
  }
}

void Replicator::refresh(View& view) {
  const Game& game = world_.game();
  const Population& population = world_.population();
  // Each view has a tick of its own in the period, which spreads the work.
  const Ticks period = std::max<Ticks>(game.settings.tick_rate / refreshes_per_second, 1);
  view.next_refresh =
      world_.now() + 1 + wrap(static_cast<Ticks>(view.phase) - world_.now().number - 1, period);
  if (const Entity* lead =
          population.find(view.player ? view.player : view.followed.value_or(followed_)))
    view.centre = position_of(*lead);

  // With marks, an entity that stays in view costs no read of the entity or its baseline.
  marks_.resize(population.slots().size());
  for (const EntityIndex index : view.seen) marks_[index] = Mark::Seen;
  const Fixed radius = game.settings.view_radius;
  const auto meet = [&](EntityIndex index, bool is_in_range) {
    if (marks_[index] == Mark::Seen) {
      marks_[index] = Mark::Stays;
    } else if (const auto& left = view.draft.records<wire::Leave>();
               is_in_range && std::ranges::find(left, population[index].id().number,
                                                &wire::Leave::entity) == left.end()) {
      arrivals_.emplace_back(&view, &population[index]);
    }
  };
  for (const KindId kind : seen_everywhere_) {
    for (const EntityIndex index : population.of_kind(kind)) meet(index, true);
  }
  population.within(seen_nearby_, view.centre, radius + leave_margin, world_.now() + 1,
                    [&](EntityIndex index, const Vec3& position) {
                      meet(index, is_within(position, view, radius));
                    });

  std::erase_if(view.seen, [&](EntityIndex index) {
    // A removed entity leaves at the end of `publish`, after its last changes.
    if (std::exchange(marks_[index], Mark::None) == Mark::Stays || !population[index].id())
      return false;
    hide(view, *baselines_by_index_[index]);
    return true;
  });
}

void Replicator::update_teams() {
  for (View& view : views_) {
    // A client whose entity the game has removed stays in its team.
    const Entity* player = world_.population().find(view.player);
    if (player == nullptr) continue;
    const std::optional<Word> team = world_.inspect(*player).team();
    if (std::exchange(view.team, team) == team) continue;
    for (const EntityIndex index : view.seen)
      baselines_by_index_[index]->lower_clearance(view, world_, *layout_);
    changed_views_.push_back(&view);
  }
}

void Replicator::raise_clearances() {
  for (View* view : changed_views_) {
    for (const EntityIndex index : view->seen)
      baselines_by_index_[index]->raise_clearance(*view, world_, *layout_);
  }
  for (Baseline* baseline : changed_baselines_) {
    for (View* view : baseline->viewers) baseline->raise_clearance(*view, world_, *layout_);
  }
  changed_views_.clear();
  changed_baselines_.clear();
}

void Replicator::gather_touched() {
  const std::vector<EntityId>& touched = world_.changes().touched;
  // With no branch, since whether an entity is seen cannot be predicted.
  to_update_.resize(touched.size());
  std::size_t count = 0;
  for (const EntityId id : touched) {
    to_update_[count] = id;
    count += static_cast<std::size_t>(baseline_at(id.index()) != nullptr);
  }
  to_update_.resize(count);
}

void Replicator::update_gathered() {
  constexpr std::size_t lead = 6;
  const Population& population = world_.population();
  const std::size_t count = to_update_.size();
  // An entity and its baseline are prefetched first, since they say where their parts are.
  for (std::size_t i = 0; i < count + 2 * lead; ++i) {
    if (i < count) {
      const EntityIndex index = to_update_[i].index();
      prefetch(baselines_by_index_[index]);
      prefetch(&population[index]);
    }
    if (i >= lead && i < count + lead) {
      const EntityIndex index = to_update_[i - lead].index();
      baselines_by_index_[index]->prefetch_parts();
      if (population[index].id()) population.prefetch_parts(population[index]);
    }
    if (i >= 2 * lead) update(to_update_[i - 2 * lead], false);
  }
}

bool Replicator::link_signals() {
  const Changes& changes = world_.changes();
  signals_.clear();
  const auto prepend = [&](Baseline& baseline, std::uint16_t number, bool is_trigger) {
    // An entity may have signals without having been touched, as when it has been removed.
    if (baseline.progress.first_signal == 0) to_update_.push_back(baseline.id());
    signals_.push_back({baseline.progress.first_signal, number, is_trigger});
    baseline.progress.first_signal = static_cast<std::uint32_t>(signals_.size());
  };
  for (const auto& [id, trigger] : std::views::reverse(changes.fired)) {
    Baseline* baseline = baseline_of(id);
    if (baseline == nullptr || trigger->visible_to != Visibility::All) continue;
    if (const auto word = layout_->word_of(baseline->kind(), trigger->slot))
      prepend(*baseline, *word, true);
  }
  bool has_hidden_states = false;
  for (const auto& [id, state] : std::views::reverse(changes.entries)) {
    Baseline* baseline = baseline_of(id);
    if (baseline == nullptr) continue;
    if (layout_->has_hidden_states(baseline->kind())) {
      has_hidden_states = true;
    } else {
      prepend(*baseline, static_cast<std::uint16_t>(state), false);
    }
  }
  return has_hidden_states;
}

void Replicator::publish_changes() {
  const Changes& changes = world_.changes();
  gather_touched();
  checks_.expire(
      changes.tick,
      [&](EntityIndex index) {
        return baselines_by_index_[index] == nullptr ? Tick::never()
                                                     : baselines_by_index_[index]->next_check();
      },
      [&](EntityIndex index) { to_update_.push_back(baselines_by_index_[index]->id()); });
  const bool has_hidden_states = link_signals();
  for (const EntityId id : changes.teleported) update(id, true);
  update_gathered();
  // In a loop of their own, the wheel's cache misses overlap.
  for (const auto& [index, tick] : new_checks_) checks_.add(index, tick);
  new_checks_.clear();

  if (!has_hidden_states) return;
  for (const auto& [id, state] : changes.entries) {
    Baseline* baseline = baseline_of(id);
    if (baseline != nullptr && layout_->has_hidden_states(baseline->kind()))
      baseline->enter(state, changes.tick, *layout_);
  }
}

void Replicator::publish_edits() {
  const Changes& changes = world_.changes();
  for (const Changes::Edit& edit : changes.edits) {
    if (Baseline* baseline = baseline_of(edit.entity)) baseline->note(edit, changes.tick);
  }
  for (const Changes::Edit& edit : changes.edits) {
    if (Baseline* baseline = baseline_of(edit.entity))
      baseline->update_collection(*edit.variable, world_, *layout_);
  }
}

void Replicator::publish_triggers() {
  const Changes& changes = world_.changes();
  for (const auto& [id, trigger] : changes.fired) {
    const Baseline* baseline = baseline_of(id);
    const auto word =
        baseline == nullptr ? std::nullopt : layout_->word_of(baseline->kind(), trigger->slot);
    if (!word) continue;
    const wire::FullValue value = firing_of(id, *word, changes.tick);
    if (trigger->visible_to != Visibility::All) {
      baseline->broadcast_to(trigger->visible_to, value);
      continue;
    }
    // The earlier viewers had it as a signal.
    for (View* view : std::span{baseline->viewers}.subspan(baseline->progress.viewers))
      view->draft.add(value);
  }
}

void Replicator::publish(const Changes::Emission& emission) {
  const Event& event = emission.event;
  const wire::Event record{event.sender.number, world_.now().number, layout_->number_of(event.id),
                           static_cast<std::uint16_t>(emission.kind)};
  const auto payload = std::span{event.payload}.first(
      payload_size(world_.game().events.payload(event.id), event.payload));
  const auto tell = [&](EntityId player) {
    const auto view = views_by_player_.find(player.number);
    if (view != views_by_player_.end()) view->second->draft.add(record, payload);
  };
  if (emission.to == Audience::Viewers) {
    const Baseline* baseline = baseline_of(event.sender);
    if (baseline == nullptr) return;
    for (View* view : baseline->viewers) view->draft.add(record, payload);
  } else if (emission.to == Audience::Owner) {
    tell(event.sender);
    if (emission.owner != event.sender) tell(emission.owner);
  } else if (emission.to == Audience::Player) {
    tell(emission.owner);
  } else {
    for (View& view : views_) {
      if (emission.to == Audience::Everyone || view.team == emission.team)
        view.draft.add(record, payload);
    }
  }
}

void Replicator::update(EntityId id, bool teleported) {
  Baseline* baseline = baseline_of(id);
  const Tick now = world_.now();
  if (baseline == nullptr || baseline->progress.updated == now) return;
  update_.clear();
  if (world_.population().find(id) != nullptr) {
    const Tick planned = baseline->next_check();
    if (baseline->update(world_, *layout_, teleported, update_))
      changed_baselines_.push_back(baseline);
    if (baseline->next_check() != planned)
      new_checks_.emplace_back(id.index(), baseline->next_check());
  }
  for (std::uint32_t link = baseline->progress.first_signal; link != 0;) {
    const auto [next, number, is_trigger] = signals_[link - 1];
    if (is_trigger) {
      update_.values.push_back(firing_of(id, number, now));
    } else {
      update_.states.emplace_back(id.number, now.number, number, false);
    }
    link = next;
  }
  encoder_.send_changes(update_, id, baseline->handle, baseline->viewers);
  baseline->progress = {now, static_cast<std::uint32_t>(baseline->viewers.size())};
}

void Replicator::show(View& view, const Entity& entity, Baseline::States states) {
  Baseline* baseline = baseline_of(entity.id());
  if (baseline == nullptr) {
    if (spare_baselines_.empty()) spare_baselines_.push_back(&baselines_.emplace_back());
    baseline = spare_baselines_.back();
    spare_baselines_.pop_back();
    baseline->reset(entity, world_, *layout_, states);
    baseline->handle = encoder_.acquire_handle();
    baselines_by_index_.resize(world_.population().slots().size());
    baselines_by_index_[entity.index()] = baseline;
    checks_.add(entity.index(), baseline->next_check());
  }
  update_.clear();
  baseline->add_viewer(view, world_, *layout_, states, update_);
  encoder_.send_snapshot(
      {entity.id().number, world_.now().number, static_cast<std::uint16_t>(entity.kind),
       baseline->handle, entity.actor.owner.number},
      update_, view);
  view.seen.push_back(entity.index());
}

void Replicator::hide(View& view, Baseline& baseline) {
  view.draft.add(wire::Leave{baseline.id().number, world_.now().number});
  baseline.remove_viewer(view);
  if (!baseline.viewers.empty()) return;
  baselines_by_index_[baseline.id().index()] = nullptr;
  encoder_.release_handle(baseline.handle);
  spare_baselines_.push_back(&baseline);
}

Baseline* Replicator::baseline_of(EntityId id) const {
  Baseline* baseline = baseline_at(id.index());
  return baseline != nullptr && baseline->id() == id ? baseline : nullptr;
}

}  // namespace statecast
