#include "host/cluster/takeover.h"

#include <spdlog/spdlog.h>

#include "recording/tick_reader.h"

namespace statecast::cluster {
namespace {

namespace fs = std::filesystem;

fs::path first_file(const fs::path& folder, Revision revision) {
  return folder / fmt::format("{}.screc", revision);
}

/// False if the owner died so soon after creating the file that it has no whole starting state.
bool has_beginning(const fs::path& recording) {
  std::ifstream file = open_recording(recording);
  bool is_whole = false;
  try {
    TickReader reader{file};
    is_whole = reader.start().tick() == 0;
    reader.advance(
        {.on_keyframe =
             [&](const stored::Keyframe& part) { is_whole |= part.remainder() != nullptr; },
         .on_reload = [](const stored::Files&) {}});
    return is_whole;
  } catch (const RecordingError&) {
    return is_whole;
  }
}

/// Empty if the room has never run.
std::optional<ResumePoint> where_it_stopped(const fs::path& folder, const RoomRecord& record) {
  for (const fs::path& file : files_of_session(first_file(folder, record.revision))) {
    if (has_beginning(file)) return ResumePoint{file.filename().string(), Tick::never()};
  }
  return record.from;
}

/// Null if the current files do not accept the parameters that the room was opened with.
std::shared_ptr<const Content> current_game(const rooms::GameVariants& variants,
                                            const rooms::RoomSpec& spec) {
  try {
    return variants.with(spec.parameters);
  } catch (const ArgumentError& error) {
    spdlog::warn("the room keeps its old game: {}", error.what());
    return nullptr;
  }
}

}  // namespace

std::unique_ptr<rooms::RoomInstance> take_over(RoomRegistry::Claim claim, const fs::path& folder,
                                               const RoomRegistry& registry,
                                               const rooms::GameVariants& variants,
                                               rooms::RoomServices& services) {
  auto& [ownership, record] = claim;
  const rooms::RoomSpec& spec = record.spec;
  // Otherwise an unmounted folder would look like a room that has never run.
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    throw DiskError{fmt::format("the cluster's folder \"{}\" is not there", folder.string())};
  const fs::path home = folder / spec.name;
  record.from = where_it_stopped(home, record);
  const auto current = record.from ? current_game(variants, spec) : variants.with(spec.parameters);
  const WorldOptions world = services.world_options(spec);
  rooms::InitialWorld initial =
      record.from ? rooms::resume_world(
                        home / fs::path{record.from->file}.filename(), variants.vocabulary(),
                        {record.from->tick, world, current, services.webhook ? &spec : nullptr})
                  : rooms::new_world(current, world);
  if (initial.world.game().settings.tick_rate != variants.base()->game->settings.tick_rate)
    throw std::runtime_error{"it ran at another tick_rate than this node does"};

  if (record.from) record.from->tick = initial.world.now();
  if (std::exchange(record.revision, ownership.revision) != ownership.revision &&
      !registry.note_resumption(ownership, record))
    return nullptr;

  auto files = std::make_unique<RecordingFiles>(first_file(home, ownership.revision));
  files->write_through();
  auto room =
      std::make_unique<rooms::LiveInstance>(spec, std::move(initial), std::move(files), services);
  room->room().set_revision(ownership.revision);
  if (current) room->reload(current);
  return room;
}

fs::path shared_folder(const fs::path& data, const RoomRegistry& registry) {
  // Each etcd gets a new folder, since an empty etcd starts its revisions again.
  const fs::path proposed = data / ("cluster-" + rooms::random_name());
  std::error_code error = create_private_folders(proposed);
  if (error) {
    throw std::runtime_error{fmt::format("cannot write to --data \"{}\": {}",
                                         printable(data.string()), error.message())};
  }
  fs::path agreed;
  try {
    agreed = data / registry.agree_on_folder(proposed.filename().string());
  } catch (const EtcdError&) {
    fs::remove(proposed, error);
    throw;
  }
  if (agreed != proposed) fs::remove(proposed, error);
  if (fs::is_directory(agreed, error)) return agreed;
  throw std::runtime_error{
      fmt::format("this cluster records into \"{}\", which is not there; all nodes must share one "
                  "--data folder",
                  printable(agreed.string()))};
}

}  // namespace statecast::cluster
