#include "recording/recorder.h"

#include "recording/keyframe.h"
#include "recording/stored_game.h"

namespace statecast {
namespace {

using stored::BlockBuilder;

/// Longer in a large world, so that keyframes take the same small share of any world's time.
Ticks keyframe_interval(const World& world) {
  constexpr std::size_t entities_per_second = 500;
  return world.game().settings.tick_rate *
         std::max(limits::keyframe_seconds,
                  static_cast<Ticks>(world.population().size() / entities_per_second));
}

}  // namespace

Recorder::Recorder(RecordingSink sink, std::shared_ptr<const Sources> sources, const World& world)
    : world_(world), sink_(std::move(sink)), sources_(std::move(sources)) {
  begin_file();
}

void Recorder::record(std::span<const Command> commands) {
  if (const Reload* reload = reload_among(commands)) {
    flush();
    sources_ = reload->sources;
    Blocks game{pack(&BlockBuilder::add_reload, write_game(builder_, *sources_, world_.game()))};
    // If the game does not fit, the next file starts from this tick's result instead.
    if (!has_room_for(game)) return roll_over();
    write(std::move(game));
  }

  batch_.add(commands, world_.changes().hash);
  // Flush twice a second, so that a crash loses less than a second even with the disk's delay.
  const Ticks half_second = (world_.game().settings.tick_rate + 1) / 2;
  if (world_.now().number % half_second != 0) return;
  flush();
  latest_batch_bytes_ = 0;
  const bool is_due = world_.now() - last_keyframe_ >= keyframe_interval(world_);
  Blocks keyframe = is_due ? pack_keyframe() : Blocks{};
  if (!has_room_for(keyframe)) return roll_over();
  write(std::move(keyframe));
}

void Recorder::finish() {
  flush();
  write_end(false);
}

void Recorder::begin_file() {
  written_ = 0;
  latest_batch_bytes_ = largest_batch_bytes_ = 0;
  const auto game = write_game(builder_, *sources_, world_.game());
  write({recording_header(),
         pack(&BlockBuilder::add_start,
              stored::CreateStart(builder_, simulation_version, world_.options().seed, game,
                                  world_.now().number, world_.changes().hash))});
  if (world_.now() != Tick{}) write(pack_keyframe());
  builder_.Reset();  // Free the buffer, which has grown to the size of the game's files.
  opening_bytes_ = written_;
  batch_ = {.first = world_.now() + 1};
}

void Recorder::roll_over() {
  write_end(true);
  sink_.next_file();
  begin_file();
}

void Recorder::flush() {
  if (batch_.hashes.empty()) return;
  StoredBytes block = pack(&BlockBuilder::add_ticks, batch_.write(builder_));
  latest_batch_bytes_ += block.size();
  largest_batch_bytes_ = std::max(largest_batch_bytes_, latest_batch_bytes_);
  write({std::move(block)});
  batch_.advance();
}

void Recorder::write_end(bool is_continued) {
  write({pack(&BlockBuilder::add_end,
              stored::CreateEnd(builder_, batch_.first.number - 1, is_continued))});
}

Recorder::Blocks Recorder::pack_keyframe() {
  last_keyframe_ = world_.now();
  Blocks blocks;
  for (std::size_t slot = 0; slot < world_.population().slots().size();)
    blocks.push_back(pack(&BlockBuilder::add_keyframe, write_keyframe(builder_, world_, slot)));
  return blocks;
}

template <typename Table>
StoredBytes Recorder::pack(void (BlockBuilder::*add)(flatbuffers::Offset<Table>),
                           flatbuffers::Offset<Table> table) {
  BlockBuilder block{builder_};
  (block.*add)(table);
  builder_.Finish(block.Finish());
  StoredBytes bytes = pack_block({builder_.GetBufferPointer(), builder_.GetSize()});
  builder_.Clear();
  return bytes;
}

bool Recorder::has_room_for(const Blocks& blocks) const {
  constexpr std::uint64_t margin = 1024;
  std::uint64_t needed = written_ + 2 * largest_batch_bytes_ + margin;
  for (const StoredBytes& block : blocks) needed += block.size();
  // Exceed a limit that the opening blocks nearly fill, or each file would hold half a second.
  return needed <= sink_.file_bytes ||
         (opening_bytes_ > sink_.file_bytes / 2 && written_ < 2 * opening_bytes_);
}

void Recorder::write(Blocks blocks) {
  for (StoredBytes& block : blocks) {
    written_ += block.size();
    sink_.write(std::move(block));
  }
}

}  // namespace statecast
