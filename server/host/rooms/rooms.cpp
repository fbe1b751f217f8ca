#include "host/rooms/rooms.h"

#include <spdlog/spdlog.h>

#include "net/auth/room_request.h"
#include "system/pages.h"

namespace statecast::rooms {
namespace {

/// Background jobs mostly wait, for a disk or for etcd.
constexpr std::size_t job_threads = 4;
constexpr Ticks memory_release_seconds = 5;

Goodbye goodbye_for(StopReason reason) {
  switch (reason) {
    case StopReason::Empty: return {CloseReason::RoomClosed, "the room was empty"};
    case StopReason::Closed: return {CloseReason::RoomClosed, "an admin has closed the room"};
    case StopReason::Failed: return {CloseReason::RoomClosed, "the room has failed"};
    case StopReason::HandedOver: return {CloseReason::Moved, "the room is moving to another node"};
    case StopReason::Lost: return {CloseReason::Moved, "this node has lost the room"};
    case StopReason::Shutdown: break;
  }
  return shutting_down();
}

}  // namespace

Rooms::Rooms(const RoomsOptions& options, std::shared_ptr<const GameVariants> variants,
             access::Tickets& tickets)
    : LinkRouter(variants->base()->game->settings.tick_rate),
      options_(options),
      variants_(std::move(variants)),
      tickets_(tickets),
      tick_pool_(options.threads),
      jobs_(job_threads) {}

void Rooms::update() {
  failures_to_open_.clear();
  jobs_.collect();
}

void Rooms::tick() {
  ticking_.clear();
  for (auto& [name, slot] : slots_) {
    if (slot.instance) ticking_.push_back(&slot);
  }
  tick_pool_.each(ticking_.size(), [this](std::size_t index) {
    ticking_[index]->guard([](RoomInstance& instance) { instance.room().tick(); });
  });
  end_tick();
  for (RoomSlot* slot : ticking_) after_tick(*slot);
  const Ticks period = memory_release_seconds * variants_->base()->game->settings.tick_rate;
  if (ticks() % period != 0 || !std::exchange(has_freed_memory_, false)) return;
  jobs_.run([] {
    return_free_pages();
    return [] {};
  });
}

void Rooms::after_tick(RoomSlot& slot) {
  slot.guard([](RoomInstance& instance) { instance.report(); });
  if (slot.failure) return close(slot, StopReason::Failed);
  const bool is_wanted = seats_taken(slot) > 0 || slot.spec.name == access::main_room;
  slot.empty_for = is_wanted ? 0 : slot.empty_for + 1;
  if (slot.empty_for > options_.idle_seconds * slot.instance->world().game().settings.tick_rate)
    close(slot, StopReason::Empty);
}

void Rooms::shut_down() {
  close_all(StopReason::Shutdown);
  close_links(nullptr, shutting_down());
}

void Rooms::add(const RoomSpec& spec, std::unique_ptr<RoomInstance> instance) {
  RoomSlot& slot = slots_[spec.name];
  slot.spec = spec;
  install(slot, std::move(instance));
}

RoomSlot& Rooms::open(RoomSpec spec, Opening opening) {
  RoomSlot& slot = slots_[spec.name];
  slot.spec = std::move(spec);
  jobs_.run([this, &slot, variants = variants_, opening = std::move(opening)] {
    const std::string name = slot.spec.name;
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
      if (slot.close_once_open) return close(slot, *slot.close_once_open);
      if (variants != variants_) reload_room(slot);
    };
  });
  return slot;
}

void Rooms::install(RoomSlot& slot, std::unique_ptr<RoomInstance> instance) {
  ++counts_.opened;
  slot.instance = std::move(instance);
  slot.instance->room().set_nodes(nodes_);
  slot.awaited_by = 0;
  slot.parameters = parameters_of(slot.instance->world().game());
  slot.guard([](RoomInstance& opened) { opened.report(); });
}

std::exception_ptr Rooms::failure_to_open(std::string_view name) const {
  const auto found = failures_to_open_.find(name);
  return found == failures_to_open_.end() ? nullptr : found->second;
}

void Rooms::close(RoomSlot& slot, StopReason reason) {
  const LogScope scope{slot.spec.name};
  slot.guard([&](RoomInstance& instance) {
    instance.room().close_links(goodbye_for(reason));
    if (reason != StopReason::HandedOver) return;
    // One more tick records the clients' last inputs, and the players who have just joined.
    instance.room().tick();
    instance.report();
  });
  if (slot.failure && reason != StopReason::Lost) reason = StopReason::Failed;
  const Goodbye goodbye = goodbye_for(reason);
  close_links(&slot, goodbye);
  slot.instance->report_end(goodbye.reason == CloseReason::Moved);

  const World& world = slot.instance->world();
  if (slot.failure) {
    ++counts_.failed;
    spdlog::error("failed on tick {}: {}", world.now().number, printable(*slot.failure));
  } else {
    spdlog::info("stopped on tick {} with hash {:016x}: {}", world.now().number,
                 world.changes().hash, goodbye.text);
  }

  slot.is_closing = true;
  jobs_.run([this, reason, spec = slot.spec,
             instance = std::shared_ptr<RoomInstance>{std::move(slot.instance)}] {
    const LogScope job_scope{spec.name};
    std::string failure;
    try {
      instance->finish();
    } catch (const std::exception& error) {
      spdlog::error("{}", failure = printable(error.what()));
    }
    return [=, this] {
      if (!failure.empty()) recording_failure_ = failure;
      slots_.erase(spec.name);
      has_freed_memory_ = true;
      if (on_closed) on_closed(spec, reason);
    };
  });
}

void Rooms::close_all(StopReason reason) {
  for (auto& [name, slot] : slots_) {
    if (slot.instance) close(slot, reason);
    if (!slot.is_closing && !slot.close_once_open) slot.close_once_open = reason;
  }
}

void Rooms::set_nodes(std::vector<std::string> nodes) {
  if (nodes.empty() || (nodes_ && *nodes_ == nodes)) return;
  nodes_ = std::make_shared<const std::vector<std::string>>(std::move(nodes));
  for (const auto& [name, slot] : slots_) {
    if (slot.instance) slot.instance->room().set_nodes(nodes_);
  }
}

void Rooms::reload(std::shared_ptr<const GameVariants> variants) {
  variants_ = std::move(variants);
  has_freed_memory_ = true;
  for (const auto& [name, slot] : slots_) {
    if (slot.instance) reload_room(slot);
  }
}

void Rooms::reload_room(const RoomSlot& slot) {
  jobs_.run([this, spec = slot.spec, variants = variants_]() -> BackgroundJobs::Completion {
    const LogScope scope{spec.name};
    try {
      return [=, this, next = variants->with(spec.parameters)] {
        RoomSlot* same = find(spec.name);
        if (variants != variants_ || same == nullptr || !same->instance || same->spec.id != spec.id)
          return;
        same->parameters = parameters_of(*next->game);
        same->guard([&](RoomInstance& instance) { instance.reload(next); });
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
  if (!slot.instance) return slot.awaited_by;
  return slot.instance->room().seats_taken() + tickets_.newcomers_to(slot.spec.name);
}

std::variant<Rooms::Admission, Goodbye> Rooms::redeem(std::string_view ticket) {
  std::optional<Identity> identity = tickets_.redeem(ticket);
  if (!identity) return no_ticket();
  // A room that has opened under the same name since then may have other parameters.
  RoomSlot* slot = find(identity->room);
  if (slot != nullptr && slot->instance && slot->spec.id == identity->room_id)
    return Admission{slot, std::move(*identity)};
  // A client that came to resume asks again, and learns whether the room has moved or ended.
  return Goodbye{identity->may_join ? CloseReason::RoomClosed : CloseReason::Moved,
                 "the room is no longer here"};
}

}  // namespace statecast::rooms
