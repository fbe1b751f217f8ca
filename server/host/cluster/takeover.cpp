#include "host/cluster/takeover.h"

#include "world/migration.h"

namespace statecast::cluster {

namespace fs = std::filesystem;

Simulation simulation_of(const Game& game) {
  return {game.settings.tick_rate,
          simulation_version,
          {game.extensions.begin(), game.extensions.end()}};
}

fs::path first_file(const fs::path& folder, const RoomRecord& record) {
  return folder / record.spec.name / fmt::format("{}.screc", record.revision);
}

std::unique_ptr<rooms::RoomInstance> take_over(RoomRegistry::Claim claim, const fs::path& folder,
                                               const RoomRegistry& registry,
                                               const rooms::GameVariants& variants,
                                               rooms::RoomServices& services,
                                               std::function<bool()> is_owned) {
  auto& [ownership, record] = claim;
  const rooms::RoomSpec& spec = record.spec;
  // Otherwise an unmounted folder would look like a room that has never run.
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    throw DiskError{fmt::format("the cluster's folder \"{}\" is not there", folder.string())};
  // An owner that died before it had recorded its start leaves the room where it found it.
  if (const auto file = rooms::file_to_resume(first_file(folder, record)))
    record.from = {file->filename(), Tick::never()};
  const auto current = record.from ? current_game(variants, spec) : variants.with(spec.parameters);
  rooms::InitialWorld initial =
      record.from
          ? rooms::resume_room(spec, folder / spec.name / fs::path{record.from->file}.filename(),
                               record.from->tick, current, variants.vocabulary(), services)
          : rooms::new_world(current, services.world_options(spec));

  if (record.from) record.from->tick = initial.world.now();
  record.simulation =
      simulation_of(current && obstacle_to_reload(initial.world.game(), *current->game).empty()
                        ? *current->game
                        : initial.world.game());
  if (std::exchange(record.revision, ownership.revision) != ownership.revision &&
      !registry.note_resumption(ownership, record))
    return nullptr;

  auto files = std::make_unique<RecordingFiles>(first_file(folder, record));
  files->write_through();
  auto room = std::make_unique<rooms::LiveInstance>(
      spec, std::move(initial), rooms::RoomStorage{std::move(files), std::move(is_owned)},
      services);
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
