#include "host/rooms/rooms.h"

#include <spdlog/spdlog.h>

#include "host/rooms/log_scope.h"
#include "net/auth/room_request.h"
#include "system/pages.h"

namespace statecast::rooms {
namespace {

constexpr std::chrono::milliseconds inspection_interval{250};
constexpr std::chrono::seconds memory_release_interval{5};
constexpr std::chrono::seconds stall_time{1};
/// After this a tick is logged while it still runs, and a server that is stopping gives it up.
constexpr std::chrono::seconds stuck_time{5};
constexpr std::chrono::seconds rewind_idle_time{15};

}  // namespace

Rooms::Rooms(RoomsOptions options, std::shared_ptr<const GameVariants> variants,
             access::Tickets& tickets, Scheduler& scheduler)
    : options_(std::move(options)),
      variants_(std::move(variants)),
      tickets_(tickets),
      scheduler_(scheduler) {}

void Rooms::update() {
  failures_to_open_.clear();
  jobs_.collect();

  const Instant now = scheduler_.now();
  if (now < next_inspection_) return;
  next_inspection_ = now + inspection_interval;
  for (auto& [name, slot] : slots_) {
    if (slot.runner) inspect(slot, now);
  }

  if (now < next_memory_release_ || !std::exchange(has_freed_memory_, false)) return;
  next_memory_release_ = now + memory_release_interval;
  jobs_.run([] {
    return_free_pages();
    return [] {};
  });
}

void Rooms::inspect(RoomSlot& slot, Instant now) {
  const LogScope scope{slot.spec.name};
  if (const auto running = slot.runner->running_tick(now)) {
    const Tick tick = running->tick;
    if (running->so_far >= stuck_time && std::exchange(slot.logged_stall, tick) != tick)
      spdlog::warn("tick {} has been running for {} s", tick.number, stuck_time.count());
    if (running->so_far >= stall_time && faults_of(slot.spec) != nullptr &&
        std::exchange(slot.noted_stall, tick) != tick) {
      jobs_.run([this, tick, spec = slot.spec] {
        faults_->note_stall(spec, tick);
        return [] {};
      });
    }
  }

  if (!slot.is_open() || slot.spec.name == access::main_room) return;
  if (seats_taken(slot) + slot.runner->status().spectators > 0) return slot.empty_since.reset();
  slot.empty_since = slot.empty_since.value_or(now);
  const std::chrono::seconds idle_time =
      slot.spec.is_rewind ? rewind_idle_time : std::chrono::seconds{options_.idle_seconds};
  if (now - *slot.empty_since >= idle_time) slot.close(StopReason::Empty);
}

void Rooms::add(const RoomSpec& spec, std::unique_ptr<RoomInstance> instance) {
  RoomSlot& slot = slots_[spec.name];
  slot.spec = spec;
  install(slot, std::move(instance));
}

RoomSlot& Rooms::open(RoomSpec spec, Opening opening) {
  RoomSlot& slot = slots_[spec.name];
  slot.spec = std::move(spec);
  jobs_.run(
      [this, &slot, name = slot.spec.name, variants = variants_, opening = std::move(opening)] {
        const LogScope scope{name};
        const auto instance = std::make_shared<std::unique_ptr<RoomInstance>>();
        std::exception_ptr failure;
        try {
          *instance = opening(*variants);
        } catch (const std::exception& error) {
          spdlog::error("cannot open the room: {}", printable(error.what()));
          failure = std::current_exception();
        } catch (...) {
          failure = std::current_exception();
        }
        return [=, this, &slot] {
          if (failure) failures_to_open_[name] = failure;
          if (failure) ++counts_.failed;
          if (!*instance) return void(slots_.erase(name));
          install(slot, std::move(*instance));
          if (variants != variants_ && slot.is_open()) reload_room(slot);
        };
      });
  return slot;
}

void Rooms::install(RoomSlot& slot, std::unique_ptr<RoomInstance> instance) {
  counts_.opened += slot.spec.is_rewind ? 0 : 1;
  slot.awaited_by = 0;
  slot.parameters = parameters_of(instance->world().game());
  instance->room().set_nodes(nodes_);
  const auto on_stop = [this, spec = slot.spec](std::unique_ptr<RoomInstance> stopped,
                                                StopReason reason) {
    finish_room(spec, std::move(stopped), reason);
  };
  slot.runner = std::make_shared<RoomRunner>(
      slot.spec.name, std::move(instance), scheduler_, options_.tick_origin,
      faults_of(slot.spec) != nullptr ? faults_->file_of(slot.spec) : "",
      RoomRunner::Hooks{options_.on_tick, on_stop});
  {
    const std::scoped_lock lock{addresses_mutex_};
    addresses_[slot.spec.name] = {slot.spec.id, slot.runner->inbox()};
  }
  slot.closing ? slot.runner->stop(*slot.closing) : slot.runner->start();
}

std::exception_ptr Rooms::failure_to_open(std::string_view name) const {
  const auto found = failures_to_open_.find(name);
  return found == failures_to_open_.end() ? nullptr : found->second;
}

void Rooms::close_all(StopReason reason) {
  for (auto& [name, slot] : slots_) slot.close(reason);
}

void Rooms::finish_room(const RoomSpec& spec, std::shared_ptr<RoomInstance> instance,
                        StopReason reason) {
  jobs_.post([this, reason, name = spec.name] {
    slots_.at(name).closing = reason;
    if (reason == StopReason::Failed) ++counts_.failed;
  });
  jobs_.run([this, reason, spec, instance = std::move(instance)] {
    const LogScope scope{spec.name};
    std::string failure;
    try {
      instance->finish(reason);
    } catch (const std::exception& error) {
      spdlog::error("{}", failure = printable(error.what()));
    }
    if (faults_of(spec) != nullptr && ends_room(reason)) faults_->forget(spec);
    return [=, this] {
      if (!failure.empty()) recording_failure_ = failure;
      slots_.erase(spec.name);
      {
        const std::scoped_lock lock{addresses_mutex_};
        addresses_.erase(spec.name);
      }
      has_freed_memory_ = true;
      if (on_closed && !spec.is_rewind) on_closed(spec, reason);
    };
  });
}

void Rooms::set_nodes(std::vector<std::string> nodes) {
  if (nodes.empty() || (nodes_ && *nodes_ == nodes)) return;
  nodes_ = std::make_shared<const std::vector<std::string>>(std::move(nodes));
  post_to_all([nodes = nodes_](RoomInstance& instance) { instance.room().set_nodes(nodes); });
}

void Rooms::post_to_all(const std::function<void(RoomInstance&)>& work) {
  for (const auto& [name, slot] : slots_) {
    if (!slot.is_open()) continue;
    slot.runner->post([work](RoomInstance* instance) {
      if (instance != nullptr) work(*instance);
    });
  }
}

void Rooms::reload(std::shared_ptr<const GameVariants> variants) {
  variants_ = std::move(variants);
  has_freed_memory_ = true;
  for (const auto& [name, slot] : slots_) {
    if (slot.is_open_to_players()) reload_room(slot);
  }
}

void Rooms::reload_room(const RoomSlot& slot) {
  jobs_.run([this, spec = slot.spec, variants = variants_]() -> BackgroundJobs::Completion {
    const LogScope scope{spec.name};
    try {
      return [=, this, next = variants->with(spec.parameters)] {
        RoomSlot* same = find(spec.name);
        if (variants != variants_ || same == nullptr || !same->is_open() ||
            same->spec.id != spec.id)
          return;
        same->parameters = parameters_of(*next->game);
        same->runner->post([next](RoomInstance* instance) {
          if (instance != nullptr) instance->reload(next);
        });
      };
    } catch (const std::exception& error) {
      spdlog::error("not reloaded: {}", printable(error.what()));
      return [] {};
    }
  });
}

RoomSlot* Rooms::find(std::string_view name) {
  const auto found = slots_.find(name);
  return found == slots_.end() ? nullptr : &found->second;
}

std::size_t Rooms::seats_taken(const RoomSlot& slot) const {
  if (!slot.runner) return slot.awaited_by;
  const RoomStatus status = slot.runner->status();
  const std::scoped_lock lock{addresses_mutex_};
  const std::size_t arriving = addresses_.at(slot.spec.name).admitted - status.hellos;
  return status.seats_taken + arriving + tickets_.newcomers_to(slot.spec.name);
}

bool Rooms::is_stalled(const RoomSlot& slot) const {
  const auto running = slot.runner ? slot.runner->running_tick(scheduler_.now()) : std::nullopt;
  return running && running->so_far >= stall_time;
}

bool Rooms::are_all_stuck() const {
  return std::ranges::all_of(slots_, [now = scheduler_.now()](const auto& entry) {
    const auto running =
        entry.second.runner ? entry.second.runner->running_tick(now) : std::nullopt;
    return running && running->so_far >= stuck_time;
  });
}

bool Rooms::is_full() const {
  if (slots_.size() < options_.max_rooms) return false;
  const auto rooms =
      std::ranges::count_if(slots_, [](const auto& entry) { return !entry.second.spec.is_rewind; });
  return std::cmp_greater_equal(rooms, options_.max_rooms);
}

std::variant<LinkRouter::Admission, Goodbye> Rooms::redeem(std::string_view ticket) {
  const std::scoped_lock lock{addresses_mutex_};
  std::optional<Identity> identity = tickets_.redeem(ticket);
  if (!identity) return no_ticket();
  // A room that has opened under the same name since then may have other parameters.
  const auto found = addresses_.find(identity->room);
  if (found != addresses_.end() && found->second.room_id == identity->room_id) {
    ++found->second.admitted;
    return LinkRouter::Admission{found->second.inbox, std::move(*identity)};
  }
  // A client that came to resume asks again, and learns whether the room has moved or ended.
  return Goodbye{identity->may_join ? CloseReason::RoomClosed : CloseReason::Moved,
                 "the room is no longer here"};
}

}  // namespace statecast::rooms
