#include "recording/replayer.h"

#include <fmt/format.h>

#include "recording/keyframe.h"
#include "recording/stored_game.h"
#include "world/migration.h"

namespace statecast {

std::string to_string(const Divergence& divergence) {
  const auto& [tick, entity, field, keyframe, recorded_simulation_version] = divergence;
  std::string text = "the replay differs";
  if (recorded_simulation_version != simulation_version) {
    text = fmt::format("it is from {} simulation (version {}, and this is {}), and first differs",
                       divergence.is_expected() ? "an earlier" : "a later",
                       recorded_simulation_version, simulation_version);
  }
  text += fmt::format(" on tick {}", tick.number);
  if (entity) {
    text += fmt::format("; by tick {} that shows in \"{}\" of entity {}", keyframe.number,
                        printable(field), entity.number);
  }
  return text;
}

Replayer::Replayer(std::istream& recording, const Vocabulary& vocabulary, WorldOptions options,
                   Content known, const std::optional<RecordingIndex::KeyframeEntry>& from)
    : vocabulary_(vocabulary), reader_(recording), known_(std::move(known)) {
  if (!from) {
    rewind(std::move(options));
    return;
  }
  const stored::Start& start = reader_.start();
  recorded_simulation_version_ = start.simulation_version();
  options.seed = start.seed();
  restore(*from, options);
}

Content Replayer::load(const stored::Files& files) const {
  const Sources sources = sources_of(files);
  for (const Content* compiled : {&content_, &known_}) {
    if (compiled->game && compiled->sources == sources) return *compiled;
  }
  return load_stored_game(files, vocabulary_);
}

void Replayer::rewind(WorldOptions options) {
  const stored::Start& start = reader_.start();
  recorded_simulation_version_ = start.simulation_version();
  options.seed = start.seed();
  const Hash hash = start.hash();
  Content content = load(*start.game());
  if (reader_.tick() == Tick{}) {
    world_ = World{*content.game, std::move(options)};
    desync_mapper_.reset();
    content_ = std::move(content);
  } else {
    restore(std::move(content), options);
  }
  check(hash);
}

void Replayer::restore(const RecordingIndex::KeyframeEntry& keyframe, const WorldOptions& options) {
  BlockReader& blocks = reader_.blocks();
  blocks.seek(keyframe.game);
  const stored::Block* block = blocks.next();
  const stored::Files* files = block == nullptr            ? nullptr
                               : block->start() != nullptr ? block->start()->game()
                                                           : block->reload();
  if (files == nullptr) blocks.damaged("it has changed since the file was opened");
  Content content = load(*files);
  blocks.seek(keyframe.place);
  restore(std::move(content), options);
}

void Replayer::restore(Content content, const WorldOptions& options) {
  BlockReader& blocks = reader_.blocks();
  const auto keyframe = read_keyframe(blocks, *content.game);
  if (!keyframe) blocks.damaged("the file ends before its first keyframe does");
  resync_to(*keyframe, *content.game, options);
  reader_.resume_after(world_->now());
  content_ = std::move(content);
}

void Replayer::resync_to(const DecodedKeyframe& keyframe, const Game& game,
                         const WorldOptions& options) {
  if (recorded_simulation_version_ < simulation_version) {
    // Its digest covers the working fields of its own simulation, so today's cannot match it.
    world_ = World{game, keyframe.snapshot, options};
    world_->correct_rates();
  } else {
    world_ = KeyframeReader{reader_.blocks(), game}.restore(keyframe, options);
  }
  desync_mapper_.reset();
}

bool Replayer::step() {
  std::optional<Content> next_game;
  const auto on_reload = [&](const stored::Files& files) {
    next_game = load(files);
    const std::string obstacle = obstacle_to_reload(world_->game(), *next_game->game);
    if (!obstacle.empty()) reader_.blocks().damaged(obstacle);
  };
  KeyframeReader keyframes{reader_.blocks(), world_->game()};
  const auto on_keyframe = [&](const stored::Keyframe& block) {
    check(block);
    const auto keyframe = desync_mapper_ && may_resync_ ? keyframes.add(block) : std::nullopt;
    if (!keyframe) return;
    resync_to(*keyframe, world_->game(), world_->options());
    has_jumped_ = true;
  };
  has_jumped_ = false;
  if (!reader_.advance({on_keyframe, on_reload})) return false;

  commands_.clear();
  if (next_game) commands_.emplace_back(reload_of(*next_game));
  commands_.insert(commands_.end(), reader_.commands().begin(), reader_.commands().end());
  if (desync_mapper_) {
    desync_mapper_->infer_joins(commands_, *world_);
    for (Command& command : commands_) desync_mapper_->remap_ids(command);
  }
  world_->step(commands_);
  if (next_game) content_ = std::move(*next_game);
  check(reader_.hash());
  return true;
}

bool Replayer::seek_near(Tick tick, const RecordingIndex& index) {
  const auto keyframe = index.keyframe_before(tick);
  if (world_->now() <= tick && (!keyframe || keyframe->tick <= world_->now())) return false;

  commands_.clear();
  const WorldOptions options = world_->options();
  if (!keyframe) {
    rewind(options);
  } else {
    restore(*keyframe, options);
  }
  return true;
}

void Replayer::go_to(Tick tick, const RecordingIndex& index) {
  seek_near(tick, index);
  while (world_->now() < tick && step()) continue;
}

void Replayer::require_in_sync() const {
  if (divergence_ && !divergence_->is_expected()) throw RecordingError{to_string(*divergence_)};
}

void Replayer::check(Hash recorded) {
  if (world_->changes().hash == recorded) return;
  if (!divergence_)
    divergence_ = {.tick = world_->now(),
                   .recorded_simulation_version = recorded_simulation_version_};
  if (!desync_mapper_ && divergence_->is_expected()) desync_mapper_.emplace(world_->seats());
}

void Replayer::check(const stored::Keyframe& keyframe) {
  if (divergence_ && divergence_->entity) return;
  if (auto difference = compare(keyframe, *world_)) {
    const Tick now = world_->now();
    divergence_ = {divergence_ ? divergence_->tick : now, difference->entity,
                   std::move(difference->field), now, recorded_simulation_version_};
  }
}

}  // namespace statecast
