#include "host/rooms/initial_world.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include "host/webhook/event_json.h"
#include "recording/resume.h"

namespace statecast::rooms {

InitialWorld resume_world(const std::filesystem::path& recording, const Vocabulary& vocabulary,
                          const ResumeOptions& how) {
  std::ifstream file = open_recording(recording);
  RecentEvents recent;
  const auto collect_events = [&](const World& world) {
    if (recent.lines.empty()) recent.first = world.now();
    if (how.spec != nullptr) recent.lines += keyed_event_lines(world, *how.spec);
  };
  ResumedRecording resumed =
      resume_recording(file, vocabulary, how.world,
                       how.known ? Content{how.known->game, how.known->sources} : Content{},
                       how.until, collect_events);

  if (resumed.is_continued)
    spdlog::warn("the session went on in a later file; this goes back to the end of this one");
  if (!resumed.damage.empty()) spdlog::warn("{}; this carries on from before that", resumed.damage);
  if (resumed.divergence) {
    spdlog::warn("{}; what follows its last keyframe has run under today's rules",
                 to_string(*resumed.divergence));
    recent = {};  // With other hashes they would have new keys, and so would count twice.
  }
  spdlog::info("carrying on from tick {}; players that may resume: {}", resumed.world.now().number,
               resumed.world.seats().size());

  const bool is_known = how.known && how.known->game == resumed.content.game;
  return {is_known ? how.known : std::make_shared<const Content>(std::move(resumed.content)),
          std::move(resumed.world), std::move(recent)};
}

InitialWorld resume_room(const RoomSpec& spec, const std::filesystem::path& recording, Tick until,
                         std::shared_ptr<const Content> current, const Vocabulary& vocabulary,
                         RoomServices& services) {
  const FaultLog& faults = services.faults.value();
  const FaultLog::Resuming resuming{faults, spec};

  if (services.webhook) services.webhook->take_over(spec.id);
  InitialWorld initial = resume_world(recording, vocabulary,
                                      {until, services.world_options(spec), std::move(current),
                                       services.webhook ? &spec : nullptr});
  faults.require_progress(spec, initial.world.now());
  // The crash may have left these events' ticks in the page cache alone.
  if (!initial.recent_events.lines.empty()) File{recording, O_RDONLY}.sync();
  return initial;
}

bool is_temporary(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const DiskError&) {
    return true;
  } catch (const std::bad_alloc&) {
    return true;
  } catch (const std::system_error&) {
    return true;
  } catch (...) {
    return false;
  }
}

std::optional<std::filesystem::path> file_to_resume(const std::filesystem::path& first) {
  SessionIndex index;
  index.add_folder(first.parent_path());
  return file_to_resume(first, index);
}

std::optional<std::filesystem::path> file_to_resume(const std::filesystem::path& first,
                                                    const SessionIndex& index) {
  for (const std::filesystem::path& path : index.files_of(first)) {
    if (std::ifstream file = open_recording(path); has_beginning(file)) return path;
  }
  return std::nullopt;
}

std::shared_ptr<const Content> current_game(const GameVariants& variants, const RoomSpec& spec) {
  try {
    return variants.with(spec.parameters);
  } catch (const ArgumentError& error) {
    spdlog::warn("the room keeps its old game: {}", error.what());
    return nullptr;
  }
}

}  // namespace statecast::rooms
