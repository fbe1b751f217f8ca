#include "recording/resume.h"

#include "recording/recording_tail.h"

namespace statecast {
namespace {

std::istream& rewound(std::istream& recording) {
  recording.clear();
  recording.seekg(0);
  recording.clear();  // A pipe cannot seek. `BlockReader` explains that when it has to.
  return recording;
}

}  // namespace

ResumedRecording resume_recording(std::istream& recording, const Vocabulary& vocabulary,
                                  WorldOptions options, Content known, Tick until,
                                  FunctionRef<void(const World&)> on_tick) {
  std::optional<RecordingTail> tail;
  std::optional<Replayer> replayer;
  try {
    tail = find_tail(rewound(recording), until);
    if (tail) replayer.emplace(rewound(recording), vocabulary, options, known, tail->keyframe);
  } catch (const RecordingError&) {
    tail.reset();  // The keyframe or its game may be damaged. The index ends before any damage.
  }
  if (!tail) {
    tail = tail_of(read_index(rewound(recording)), until);
    replayer.emplace(recording, vocabulary, std::move(options), std::move(known), tail->keyframe);
  }

  World& world = replayer->world();
  replayer->require_in_sync();
  if (!tail->keyframe && world.now() == Tick{}) on_tick(world);
  while (world.now() < tail->last && replayer->step()) {
    replayer->require_in_sync();
    on_tick(world);
  }
  world.forget_changes();
  return {replayer->content(), std::move(world), std::move(tail->damage), tail->is_continued,
          replayer->divergence()};
}

bool has_beginning(std::istream& recording) {
  try {
    TickReader reader{rewound(recording)};
    if (reader.start().tick() == 0) return true;
    while (const stored::Block* block = reader.blocks().next()) {
      if (block->keyframe() == nullptr) return false;
      if (block->keyframe()->remainder() != nullptr) return true;
    }
    return false;
  } catch (const RecordingError&) {
    return false;
  }
}

}  // namespace statecast
