#include "timeline.h"

#include <algorithm>

namespace statecast::client {
namespace {

struct Caller {
  const Callbacks& on;

  static void call(const auto& callback, const auto& argument) {
    if (callback) callback(argument);
  }

  void operator()(const ViewEnter& enter) const { call(on.on_enter, enter); }
  void operator()(const StateChange& change) const { call(on.on_state, change); }
  void operator()(const AnimatorChange& change) const { call(on.on_animator, change); }
  void operator()(const VariableChange& change) const { call(on.on_change, change); }
  void operator()(const Event& event) const { call(on.on_event, event); }
  void operator()(const PackedEvent& packed) const {
    if (on.on_event) on.on_event(packed.decode());
  }
  void operator()(const ClipEvent& event) const { call(on.on_clip_event, event); }
  void operator()(const ViewLeave& leave) const { call(on.on_leave, leave); }
  void operator()(const Gap& gap) const { call(on.on_gap, gap); }
};

}  // namespace

void Timeline::apply(const wire::Frame& frame, Seconds round_trip, Seconds now) {
  if (begins_epoch(frame)) {
    // A session that takes up an earlier session's player starts with that player's gap.
    const bool is_arrival = std::exchange(expects_room_, false);
    has_travelled_ = has_travelled_ || (is_arrival && current_);
    const bool is_right =
        is_arrival ||
        (frame.gap() != nullptr ? current_ || !options_.resume_key.empty() : !current_);
    if (!validator_.require(is_right,
                            "each epoch but the first, and no other, must start with a gap"))
      return;
    auto version = frame.manifest() != nullptr ? version_of(*frame.manifest()) : newest()->version;
    if (!version) return;
    (current_ ? next_ : current_) =
        std::make_unique<Epoch>(std::move(version), frame, options_, validator_, round_trip, now);
  }
  newest()->apply(frame, validator_, now);
}

std::shared_ptr<const GameVersion> Timeline::version_of(const wire::Manifest& manifest) {
  // A replay may seek to another version and back.
  for (const auto& known :
       {next_ ? next_->version : nullptr, current_ ? current_->version : nullptr, replaced_}) {
    if (known && known->id == manifest.edition() &&
        known->definitions.game.player == manifest.player())
      return known;
  }
  ManifestCopier copier{names_};
  auto version = std::make_shared<GameVersion>(
      GameVersion{manifest.edition(), read_manifest(manifest, copier)});
  if (options_.predict && copier.ok())
    version->program = read_program(manifest, version->definitions, copier);
  return validator_.require(copier.ok(), copier.problem().c_str()) ? version : nullptr;
}

bool Timeline::switch_epoch() {
  if (!next_) return false;
  const Tick end = current_->replica.complete_tick() + 1;
  play_until(end.number - 1);
  while (!in_view_.empty()) {
    const Entity entity = in_view_.front();
    fire(ViewLeave{{entity, current_->replica.latest(entity)->kind().name, end.number}});
  }

  const bool reloaded = next_->version != current_->version;
  if (reloaded) replaced_ = current_->version;
  next_->input.take_over(current_->input);
  current_ = std::move(next_);
  time_ = current_->start.number;
  fire(Gap{end.number, current_->start.number, true, reloaded,
           std::exchange(has_travelled_, false)});
  return true;
}

void Timeline::play_until(double time) {
  time_ = std::clamp<double>(std::max(time_, time), 0, Tick::never().number);
  while (const auto notification = current_->notifications.take(time_)) fire(*notification);
}

void Timeline::fire(const Notification& notification) {
  if (const auto* enter = std::get_if<ViewEnter>(&notification))
    in_view_.insert(std::ranges::lower_bound(in_view_, enter->entity), enter->entity);
  if (const auto* leave = std::get_if<ViewLeave>(&notification))
    std::erase(in_view_, leave->entity);
  std::visit(Caller{callbacks_}, notification);
}

}  // namespace statecast::client
