#include "recording/recorder.h"

#include "recording/keyframe.h"

namespace statecast {
namespace {

/// A minute, or longer in a large world, so that keyframes cost every world the same small share.
Ticks keyframe_interval(const World& world) {
  constexpr Ticks least_seconds = 60;
  constexpr std::size_t entities_per_second = 500;
  return world.game().settings.tick_rate *
         std::max(least_seconds,
                  static_cast<Ticks>(world.population().size() / entities_per_second));
}

}  // namespace

Recorder::Recorder(Sink sink, const Sources& sources, std::uint64_t seed, const World& world)
    : world_(world), blocks_(std::move(sink)) {
  std::vector<flatbuffers::Offset<stored::File>> files;
  for (const auto& [path, bytes] : sources.files) {
    const auto name = builder_.CreateString(path);
    files.push_back(stored::CreateFile(builder_, name, builder_.CreateString(bytes)));
  }
  std::vector<flatbuffers::Offset<stored::Override>> overrides;
  overrides.reserve(sources.overrides.size());
  for (const auto& [key, value] : sources.overrides) {
    overrides.push_back(stored::CreateOverrideDirect(builder_, key.c_str(), value.c_str()));
  }
  std::vector<flatbuffers::Offset<flatbuffers::String>> extensions;
  for (const std::string& name : world.game().extensions)
    extensions.push_back(builder_.CreateString(name));
  write(stored::CreateBlock(
      builder_, stored::CreateStartDirect(builder_, simulation_version, seed, sources.main.c_str(),
                                          &files, &overrides, &extensions, world.changes().hash)));
}

void Recorder::record(std::span<const Command> commands) {
  run_.add(commands, world_.changes().hash);
  if (std::ssize(run_.hashes) < world_.game().settings.tick_rate) return;
  write_ticks();
  if (world_.now() - last_keyframe_ >= keyframe_interval(world_)) write_keyframes();
}

void Recorder::finish() {
  if (!run_.hashes.empty()) write_ticks();
  write(
      stored::CreateBlock(builder_, {}, {}, {}, stored::CreateEnd(builder_, world_.now().number)));
}

void Recorder::write_ticks() {
  write(stored::CreateBlock(builder_, {}, run_.write(builder_)));
  run_.advance();
}

void Recorder::write_keyframes() {
  last_keyframe_ = world_.now();
  for (std::size_t slot = 0; slot < world_.population().slots().size();) {
    write(stored::CreateBlock(builder_, {}, {}, write_keyframe(builder_, world_, slot)));
  }
}

void Recorder::write(flatbuffers::Offset<stored::Block> block) {
  builder_.Finish(block);
  blocks_.write({builder_.GetBufferPointer(), builder_.GetSize()});
  builder_.Clear();
}

}  // namespace statecast
