#include "recording/recording_tail.h"

#include <algorithm>

#include "recording/tick_reader.h"

namespace statecast {
namespace {

/// The order of blocks in a file: by first tick, and a tick's keyframe comes after that tick.
struct BlockOrder {
  Tick tick;
  bool follows_tick = false;

  auto operator<=>(const BlockOrder&) const = default;
};

/// Reads a file's blocks in any order, by their indices from 0.
class BlockTable {
 public:
  explicit BlockTable(BlockReader& reader) : reader_(reader), starts_(reader.find_blocks()) {}

  std::size_t size() const { return starts_.size(); }
  BlockPlace place(std::size_t index) const { return {starts_[index], index + 1}; }

  /// Null if the block is damaged. It is valid until another block is read.
  const stored::Block* read(std::size_t index) {
    try {
      reader_.seek(place(index));
      return reader_.next();
    } catch (const RecordingError&) {
      return nullptr;
    }
  }

  /// A binary search for the first block that is not before `order`.
  std::size_t lower_bound(BlockOrder order) {
    const auto is_before = [&](const std::uint64_t& start) {
      return order_of(&start - starts_.data()) < order;
    };
    return std::ranges::partition_point(starts_, is_before) - starts_.begin();
  }

 private:
  /// A block with no tick, such as a reload or a damaged block, has the order of the next block.
  BlockOrder order_of(std::size_t index) {
    for (; index < size(); ++index) {
      const stored::Block* block = read(index);
      if (block == nullptr) continue;
      if (block->start() != nullptr) return {{block->start()->tick()}};
      if (block->ticks() != nullptr) return {{block->ticks()->first()}};
      if (block->keyframe() != nullptr) return {{block->keyframe()->tick()}, true};
      if (block->end() != nullptr) return {{block->end()->tick()}, true};
    }
    return {Tick::never()};
  }

  BlockReader& reader_;
  std::vector<std::uint64_t> starts_;
};

/// The last block of a keyframe.
struct KeyframeEnd {
  std::size_t index;
  Tick tick;
  std::optional<Tick> game_since;
};

std::optional<KeyframeEnd> last_keyframe_end(BlockTable& blocks, Tick until) {
  std::size_t index = until == Tick::never() ? blocks.size() : blocks.lower_bound({until + 1});
  while (index-- > 0) {
    const stored::Block* block = blocks.read(index);
    const stored::Keyframe* keyframe = block == nullptr ? nullptr : block->keyframe();
    if (keyframe == nullptr || keyframe->remainder() == nullptr || Tick{keyframe->tick()} > until)
      continue;
    const auto since = keyframe->game_since();
    return KeyframeEnd{
        index, {keyframe->tick()}, since ? std::optional{Tick{*since}} : std::nullopt};
  }
  return std::nullopt;
}

/// Reads the ticks that follow a keyframe, as far as `until`.
void read_ticks(TickReader& reader, Tick until, RecordingTail& tail) {
  const TickReader::Listener ignore{[](const stored::Keyframe&) {}, [](const stored::Files&) {}};
  try {
    while (reader.tick() <= until && reader.advance(ignore)) continue;
  } catch (const RecordingError& error) {
    tail.damage = error.what();
  }
  tail.last = std::min(reader.tick(), until);
}

}  // namespace

RecordingTail tail_of(const RecordingIndex& index, Tick until) {
  RecordingTail tail{.last = std::min(index.last, until),
                     .is_continued = index.is_continued,
                     .damage = index.damage};
  for (const RecordingIndex::KeyframeEntry& keyframe : index.keyframes) {
    if (keyframe.tick <= tail.last) tail.keyframe = keyframe;
  }
  return tail;
}

std::optional<RecordingTail> find_tail(std::istream& recording, Tick until) {
  TickReader reader{recording};
  const Tick first{reader.start().tick()};
  BlockTable blocks{reader.blocks()};
  const std::optional<KeyframeEnd> end = last_keyframe_end(blocks, until);
  if (!end || !end->game_since) return std::nullopt;
  const std::size_t begin = blocks.lower_bound({end->tick, true});
  const std::size_t game = *end->game_since == first ? 0 : blocks.lower_bound({*end->game_since});
  if (game >= begin || begin > end->index) return std::nullopt;

  RecordingTail tail{.keyframe = RecordingIndex::KeyframeEntry{end->tick, blocks.place(begin),
                                                               blocks.place(game)}};
  reader.blocks().seek(blocks.place(end->index));
  reader.resume_after(end->tick);
  read_ticks(reader, until, tail);
  const stored::Block* last = tail.damage.empty() ? blocks.read(blocks.size() - 1) : nullptr;
  tail.is_continued = last != nullptr && last->end() != nullptr && last->end()->continued();
  return tail;
}

}  // namespace statecast
