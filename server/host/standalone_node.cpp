#include "host/standalone_node.h"

#include <spdlog/spdlog.h>

#include "host/rooms/log_scope.h"

namespace statecast::host {
namespace {

namespace fs = std::filesystem;
using rooms::OpenRoom;
using rooms::RoomSpec;
using rooms::StopReason;

constexpr std::chrono::seconds retry_interval{2};
constexpr std::chrono::milliseconds predecessor_poll{20};

bool is_main(const OpenRoom& room) { return room.spec.name == access::main_room; }

/// Whether the room is the one that `file` recorded, or carries that one on.
bool continues(const OpenRoom& room, const fs::path& file) {
  std::error_code missing;
  return fs::equivalent(room.origin, file, missing) ||
         fs::equivalent(rooms::file_to_resume(room.recording).value_or(""), file, missing);
}

}  // namespace

StandaloneNode::StandaloneNode(StandaloneOptions options, rooms::DataFolder data, std::string url,
                               std::optional<std::uint64_t> seed, rooms::Rooms& rooms,
                               rooms::RoomServices& services)
    : options_(std::move(options)),
      data_(std::move(data)),
      url_(std::move(url)),
      seed_(seed),
      rooms_(rooms),
      services_(services) {
  if (options_.no_record) return;
  if (options_.record) named_files_ = std::make_unique<RecordingFiles>(*options_.record);
  try {
    open_rooms_.emplace(data_);
  } catch (const DiskError& error) {
    if (!options_.record)
      throw std::runtime_error{
          fmt::format("{}; name a place with --data, or pass --no-record", error.what())};
    spdlog::warn("{}; so no room will be resumed after a crash", printable(error.what()));
  }
  rooms_.on_closed = [this](const RoomSpec& spec, StopReason reason) {
    wants_main_ |= reason == StopReason::Outdated && spec.name == access::main_room;
  };
}

StandaloneNode::~StandaloneNode() {
  rooms_.jobs().settle();
  rooms_.on_closed = nullptr;
}

void StandaloneNode::start(std::optional<ResumedMain> resumed) {
  std::vector<OpenRoom> abandoned = take_abandoned_rooms();
  std::erase_if(abandoned, [&](OpenRoom& room) {
    const bool is_replaced = is_main(room) && resumed && !continues(room, resumed->file);
    if (!options_.is_fresh && !is_replaced) {
      if (is_main(room) && resumed) room.origin = fs::absolute(resumed->file);
      return false;
    }
    const rooms::LogScope scope{room.spec.name};
    spdlog::info("it was left open, and is not resumed; its recording is {}",
                 printable(room.recording.string()));
    open_rooms_->remove(room.spec);
    services_.faults->forget(room.spec);
    return true;
  });
  if (std::ranges::none_of(abandoned, is_main)) open_main(std::move(resumed));
  if (abandoned.empty()) return;
  spdlog::info("resuming rooms that were left open: {}; --fresh starts without them",
               abandoned.size());
  for (const OpenRoom& room : abandoned) recordings_.add_folder(room.recording.parent_path());
  for (const OpenRoom& room : abandoned) resume(room);
}

std::vector<OpenRoom> StandaloneNode::take_abandoned_rooms() {
  if (!open_rooms_) return {};
  // A server that has just given up this port may still be closing its rooms.
  const auto deadline = Clock::now() + std::chrono::seconds{limits::stop_seconds};
  while (open_rooms_->has_live_server_at(url_) && Clock::now() < deadline)
    std::this_thread::sleep_for(predecessor_poll);
  return open_rooms_->take_abandoned(url_, !options_.is_fresh);
}

void StandaloneNode::open_main(std::optional<ResumedMain> resumed) {
  const RoomSpec spec = RoomSpec::draw(std::string{access::main_room}, {}, seed_);
  const std::shared_ptr<const Content>& game = rooms_.variants().base();
  const rooms::LogScope scope{spec.name};
  auto main = resumed ? instantiate({.spec = spec, .origin = fs::absolute(resumed->file)},
                                    std::move(resumed->initial))
                      : instantiate({spec}, rooms::new_world(game, services_.world_options(spec)));
  main->reload(game);
  rooms_.add(spec, std::move(main));
}

rooms::RoomSlot& StandaloneNode::open(RoomSpec spec) {
  if (spec.name == access::main_room) spec.seed = seed_.value_or(spec.seed);
  return rooms_.open(spec, [this, spec](const rooms::GameVariants& variants) {
    return instantiate(
        {spec}, rooms::new_world(variants.with(spec.parameters), services_.world_options(spec)));
  });
}

void StandaloneNode::resume(const OpenRoom& room) {
  rooms_.open(room.spec, [this, room](const rooms::GameVariants& variants) {
    try {
      return load(room, variants);
    } catch (...) {
      if (rooms::is_temporary(std::current_exception())) {
        rooms_.jobs().post([this, room] {
          waiting_[room.spec.name] = room;
          next_retry_ = Clock::now() + retry_interval;
        });
        throw;
      }
      // Another try would fail too. The room's recordings stay, and its name is free again.
      rooms_.jobs().post([this, room] { wants_main_ |= is_main(room); });
      services_.faults->forget(room.spec);
      open_rooms_->remove(room.spec);
      throw;
    }
  });
}

std::unique_ptr<rooms::RoomInstance> StandaloneNode::load(const OpenRoom& room,
                                                          const rooms::GameVariants& variants) {
  const std::optional<fs::path> file = rooms::file_to_resume(room.recording, recordings_);
  if (!file)
    throw RecordingError{fmt::format("its recording \"{}\" has gone", room.recording.string())};
  const auto current = rooms::current_game(variants, room.spec);
  auto instance = instantiate(room, rooms::resume_room(room.spec, *file, Tick::never(), current,
                                                       variants.vocabulary(), services_));
  // In production the room plays on with its old game. Anyone else expects the files that they
  // gave.
  if (!(current && instance->reload(current)) && !options_.leaves_open)
    rooms_.jobs().post(
        [this, name = room.spec.name] { rooms_.find(name)->close(StopReason::Outdated); });
  return instance;
}

std::unique_ptr<rooms::LiveInstance> StandaloneNode::instantiate(OpenRoom room,
                                                                 rooms::InitialWorld initial) {
  rooms::RoomStorage storage;
  if (is_main(room) && named_files_) {
    storage.files = std::move(named_files_);
  } else if (!options_.no_record) {
    storage.files =
        is_main(room) ? std::make_unique<RecordingFiles>(data_.root(), initial.world.game().name)
                      : std::make_unique<RecordingFiles>(data_.other_recordings(), room.spec.name);
  }
  if (open_rooms_) {
    room.recording = storage.files->first_path();
    room.url = url_;
    storage.on_resumable = [this, room] { open_rooms_->add(room); };
    storage.on_end = [this, spec = room.spec] { open_rooms_->remove(spec); };
  }
  return std::make_unique<rooms::LiveInstance>(room.spec, std::move(initial), std::move(storage),
                                               services_);
}

void StandaloneNode::update() {
  if (has_left_) return;
  const std::string main{access::main_room};
  if (rooms_.find(main) == nullptr && std::exchange(wants_main_, false)) open(RoomSpec::draw(main));
  if (Clock::now() < next_retry_) return;
  for (const auto& [name, room] : std::exchange(waiting_, {})) resume(room);
}

void StandaloneNode::leave() {
  has_left_ = true;
  rooms_.close_all(options_.leaves_open && open_rooms_ ? StopReason::LeftOpen
                                                       : StopReason::Shutdown);
}

void StandaloneNode::finish_leaving() {
  if (rooms_.slots().empty()) open_rooms_.reset();  // A room that is stuck may yet use it.
}

std::optional<std::string> StandaloneNode::node_of(const std::string& room) const {
  return waiting_.contains(room) ? std::optional<std::string>{""} : std::nullopt;
}

}  // namespace statecast::host
