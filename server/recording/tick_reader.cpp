#include "recording/tick_reader.h"

#include <fmt/format.h>

#include "recording/keyframe.h"

namespace statecast {

const stored::Start& TickReader::start() {
  if (start_) blocks_.seek(*start_);
  const stored::Block* block = blocks_.next();
  start_ = blocks_.place();
  if (block == nullptr) blocks_.damaged("the file ends before the game inside it does");
  if (block->start() == nullptr) blocks_.damaged("it should hold the game");
  resume_after({block->start()->tick()});
  return *block->start();
}

void TickReader::resume_after(Tick tick) {
  if (tick + 1 == Tick::never()) blocks_.damaged("its tick is out of range");
  batch_ = {.first = tick + 1};
  taken_ = 0;
  ending_ = RecordingEnd::NotReached;
}

bool TickReader::advance(const Listener& listener) {
  while (taken_ == batch_.hashes.size()) {
    if (ending_ != RecordingEnd::NotReached) return false;
    if (const stored::Block* block = blocks_.next()) {
      take(*block, listener);
    } else {
      ending_ = RecordingEnd::Truncated;
    }
  }
  ++taken_;
  return true;
}

void TickReader::take(const stored::Block& block, const Listener& listener) {
  if (const stored::Ticks* ticks = block.ticks()) {
    auto batch = TickBatch::read(*ticks);
    if (!batch || batch->first == Tick{}) blocks_.damaged("its commands do not fit its ticks");
    expect_tick(batch->first - 1);
    batch_ = std::move(*batch);
    taken_ = 0;
  } else if (const stored::Keyframe* keyframe = block.keyframe()) {
    if (!is_consistent(*keyframe)) blocks_.damaged("its fields do not fit its entities");
    expect_tick({keyframe->tick()});
    listener.on_keyframe(*keyframe);
  } else if (const stored::Files* files = block.reload()) {
    listener.on_reload(*files);
  } else if (const stored::End* end = block.end()) {
    expect_tick({end->tick()});
    const RecordingEnd ending = end->continued() ? RecordingEnd::Continued : RecordingEnd::Complete;
    blocks_.next();
    if (!blocks_.is_exhausted()) blocks_.damaged("it comes after the end of the recording");
    ending_ = ending;
  }
}

void TickReader::expect_tick(Tick follows) const {
  if (follows == tick()) return;
  blocks_.damaged(
      fmt::format("it follows tick {}, but should follow tick {}", tick().number, follows.number));
}

}  // namespace statecast
