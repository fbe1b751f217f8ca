#include "host/rooms/rooms.h"

#include <spdlog/spdlog.h>

#include "net/auth/room_request.h"
#include "system/free_pages.h"

namespace statecast::rooms {
namespace {

/// They mostly wait, for a disk or for etcd.
constexpr std::size_t errand_threads = 4;
constexpr Ticks tidying_seconds = 5;

Goodbye goodbye_for(Ending ending) {
  switch (ending) {
    case Ending::Empty: return {CloseReason::RoomClosed, "the room was empty"};
    case Ending::Closed: return {CloseReason::RoomClosed, "an admin has closed the room"};
    case Ending::Failed: return {CloseReason::RoomClosed, "the room has failed"};
    case Ending::HandedOver: return {CloseReason::Moved, "the room is moving to another node"};
    case Ending::Lost: return {CloseReason::Moved, "this node has lost the room"};
    case Ending::Shutdown: break;
  }
  return shutting_down();
}

}  // namespace

Rooms::Rooms(const RoomsOptions& options, std::shared_ptr<const Variants> variants,
             access::Tickets& tickets)
    : LinkRouter(variants->base()->game->settings.tick_rate),
      options_(options),
      variants_(std::move(variants)),
      tickets_(tickets),
      crew_(options.threads),
      errands_(errand_threads) {}

void Rooms::update() {
  failures_to_open_.clear();
  errands_.collect();
}

void Rooms::tick() {
  ticking_.clear();
  for (auto& [name, tenant] : tenants_) {
    if (tenant.venue) ticking_.push_back(&tenant);
  }
  crew_.each(ticking_.size(), [this](std::size_t index) {
    ticking_[index]->guard([](Venue& venue) { venue.room().tick(); });
  });
  end_tick();
  for (Tenant* tenant : ticking_) review(*tenant);
  if (++ticks_ % (tidying_seconds * variants_->base()->game->settings.tick_rate) == 0) tidy_up();
}

void Rooms::tidy_up() {
  if (!std::exchange(has_freed_memory_, false)) return;
  errands_.run([] {
    return_free_pages();
    return [] {};
  });
}

void Rooms::review(Tenant& tenant) {
  tenant.guard([](Venue& venue) { venue.report(); });
  if (tenant.failure) return close(tenant, Ending::Failed);
  const bool is_wanted = seats_taken(tenant) > 0 || tenant.charter.name == access::main_room;
  tenant.empty_for = is_wanted ? 0 : tenant.empty_for + 1;
  if (tenant.empty_for > options_.idle_seconds * tenant.venue->world().game().settings.tick_rate)
    close(tenant, Ending::Empty);
}

void Rooms::shut_down() {
  close_all(Ending::Shutdown);
  close_links(nullptr, shutting_down());
}

void Rooms::add(const Charter& charter, std::unique_ptr<Venue> venue) {
  Tenant& tenant = tenants_[charter.name];
  tenant.charter = charter;
  move_in(tenant, std::move(venue));
}

Tenant& Rooms::open(Charter charter, Opening opening) {
  Tenant& tenant = tenants_[charter.name];
  tenant.charter = std::move(charter);
  errands_.run([this, &tenant, variants = variants_, opening = std::move(opening)] {
    const std::string name = tenant.charter.name;
    const LogScope scope{name};
    const auto venue = std::make_shared<std::unique_ptr<Venue>>();
    std::exception_ptr failure;
    try {
      *venue = opening(*variants);
    } catch (const std::exception& error) {
      spdlog::error("cannot open the room: {}", printable(error.what()));
      failure = std::current_exception();
    } catch (...) {
      failure = std::current_exception();
    }
    return [=, this, &tenant] {
      const auto unwanted = unwanted_.extract(name);
      if (failure) failures_to_open_[name] = failure;
      if (failure) ++counts_.failed;
      if (!*venue) return void(tenants_.erase(name));
      move_in(tenant, std::move(*venue));
      if (unwanted) return close(tenant, unwanted.mapped());
      if (variants != variants_) refresh(tenant);
    };
  });
  return tenant;
}

void Rooms::move_in(Tenant& tenant, std::unique_ptr<Venue> venue) {
  ++counts_.opened;
  tenant.venue = std::move(venue);
  tenant.awaited_by = 0;
  tenant.parameters = parameters_of(tenant.venue->world().game());
  tenant.guard([](Venue& opened) { opened.report(); });
}

std::exception_ptr Rooms::failure_to_open(std::string_view name) const {
  const auto found = failures_to_open_.find(name);
  return found == failures_to_open_.end() ? nullptr : found->second;
}

void Rooms::close(Tenant& tenant, Ending ending) {
  const LogScope scope{tenant.charter.name};
  tenant.guard([&](Venue& venue) {
    venue.room().close_links(goodbye_for(ending));
    if (ending != Ending::HandedOver) return;
    // So that the recording has what clients sent last, and knows of those who have just joined.
    venue.room().tick();
    venue.report();
  });
  if (tenant.failure && ending != Ending::Lost) ending = Ending::Failed;
  close_links(&tenant, goodbye_for(ending));
  tenant.venue->report_end(goodbye_for(ending).reason == CloseReason::Moved);

  const World& world = tenant.venue->world();
  if (tenant.failure) {
    ++counts_.failed;
    spdlog::error("failed on tick {}: {}", world.now().number, printable(*tenant.failure));
  } else {
    spdlog::info("stopped on tick {} with hash {:016x}: {}", world.now().number,
                 world.changes().hash, goodbye_for(ending).text);
  }

  tenant.is_closing = true;
  errands_.run([this, ending, charter = tenant.charter,
                venue = std::shared_ptr<Venue>{std::move(tenant.venue)}] {
    const LogScope errand_scope{charter.name};
    std::string failure;
    try {
      venue->finish();
    } catch (const std::exception& error) {
      spdlog::error("{}", failure = printable(error.what()));
    }
    return [=, this] {
      if (!failure.empty()) recording_failure_ = failure;
      tenants_.erase(charter.name);
      has_freed_memory_ = true;
      if (on_closed) on_closed(charter, ending);
    };
  });
}

void Rooms::close_all(Ending ending) {
  for (auto& [name, tenant] : tenants_) {
    if (tenant.venue) close(tenant, ending);
    if (!tenant.is_closing) unwanted_.emplace(name, ending);
  }
}

void Rooms::reload(std::shared_ptr<const Variants> variants) {
  variants_ = std::move(variants);
  has_freed_memory_ = true;
  for (const auto& [name, tenant] : tenants_) {
    if (tenant.venue) refresh(tenant);
  }
}

void Rooms::refresh(const Tenant& tenant) {
  errands_.run([this, charter = tenant.charter, variants = variants_]() -> Errands::Sequel {
    const LogScope scope{charter.name};
    try {
      return [=, this, next = variants->with(charter.parameters)] {
        Tenant* same = find(charter.name);
        if (variants != variants_ || same == nullptr || !same->venue ||
            same->charter.id != charter.id)
          return;
        same->parameters = parameters_of(*next->game);
        same->guard([&](Venue& venue) { venue.reload(next); });
      };
    } catch (const std::exception& error) {
      spdlog::error("not reloaded: {}", printable(error.what()));
      return [] {};
    }
  });
}

Tenant* Rooms::find(std::string_view name) {
  const auto found = tenants_.find(name);
  return found == tenants_.end() ? nullptr : &found->second;
}

std::size_t Rooms::seats_taken(const Tenant& tenant) const {
  if (!tenant.venue) return tenant.awaited_by;
  return tenant.venue->room().seats_taken() + tickets_.newcomers_to(tenant.charter.name);
}

std::variant<Rooms::Admission, Goodbye> Rooms::redeem(std::string_view ticket) {
  std::optional<Identity> identity = tickets_.redeem(ticket);
  if (!identity) return no_ticket();
  // A room that has opened under the same name since then may have other parameters.
  Tenant* tenant = find(identity->room);
  if (tenant != nullptr && tenant->venue && tenant->charter.id == identity->room_id)
    return Admission{tenant, std::move(*identity)};
  // One that came to resume asks again, and learns whether the room has moved or ended.
  return Goodbye{identity->may_join ? CloseReason::RoomClosed : CloseReason::Moved,
                 "the room is no longer here"};
}

}  // namespace statecast::rooms
