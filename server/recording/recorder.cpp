#include "recording/recorder.h"

#include "recording/keyframe.h"
#include "recording/stored_game.h"

namespace statecast {
namespace {

using stored::BlockBuilder;

std::uint64_t size_of(std::span<const StoredBytes> blocks) {
  std::uint64_t bytes = 0;
  for (const StoredBytes& block : blocks) bytes += block.size();
  return bytes;
}

}  // namespace

Recorder::Recorder(RecordingSink sink, std::shared_ptr<const Sources> sources, const World& world)
    : world_(world), sink_(std::move(sink)), sources_(std::move(sources)) {
  begin_file();
}

void Recorder::record(std::span<const Command> commands, std::chrono::nanoseconds work) {
  collect_keyframe_sizes();
  if (const Reload* reload = reload_among(commands)) {
    flush();
    sources_ = reload->sources;
    Blocks game{pack_block(builder_, &BlockBuilder::add_reload,
                           write_game(builder_, *sources_, world_.game()))};
    // If the game does not fit, the next file starts from this tick's result instead.
    if (!has_room_for(size_of(game))) return roll_over();
    write(std::move(game));
    game_since_ = world_.now();
  }

  batch_.add(commands, world_.hash());
  schedule_.add_work(work);
  // Flush twice a second, so that a crash loses less than a second even with the disk's delay.
  const Ticks half_second = (world_.game().settings.tick_rate + 1) / 2;
  const bool ends_batch = world_.now().number % half_second == 0;
  if (ends_batch) {
    flush();
    latest_batch_bytes_ = 0;
  }
  // Wait for the last keyframe to be encoded, so that copies of the world do not pile up.
  if (deferred_.empty()) {
    if (schedule_.is_due(ends_batch)) return write_keyframe();
    if (sink_.write_later && !buffers_ && schedule_.is_nearly_due()) prepare_buffers();
  }
  if (ends_batch && !has_room_for(0)) roll_over();
}

void Recorder::write_keyframe() {
  flush();
  if (schedule_.has_keyframe_now()) return;
  collect_keyframe_sizes();
  if (sink_.write_later) {
    if (!has_room_for(estimate_keyframe())) return roll_over();
    defer_keyframe(false);
  } else {
    Blocks keyframe = pack_keyframe(world_, game_since_);
    if (!has_room_for(size_of(keyframe))) return roll_over();
    write(std::move(keyframe));
  }
  schedule_.restart();
}

void Recorder::finish() {
  flush();
  write_end(false);
}

void Recorder::begin_file() {
  collect_keyframe_sizes();
  for (DeferredKeyframe& keyframe : deferred_) keyframe.is_in_current_file = false;
  game_since_ = world_.now();
  schedule_.restart();
  written_ = 0;
  latest_batch_bytes_ = largest_batch_bytes_ = 0;
  const auto game = write_game(builder_, *sources_, world_.game());
  write({recording_header(),
         pack_block(builder_, &BlockBuilder::add_start,
                    stored::CreateStart(builder_, simulation_version, world_.options().seed, game,
                                        world_.now().number, world_.hash()))});
  if (world_.now() != Tick{}) {
    if (sink_.write_later) {
      defer_keyframe(true);
    } else {
      write(pack_keyframe(world_, game_since_));
    }
  }
  builder_.Reset();  // Free the buffer, which has grown to the size of the game's files.
  opening_bytes_ = written_;
  batch_ = {.first = world_.now() + 1};
}

void Recorder::roll_over() {
  flush();
  write_end(true);
  sink_.next_file();
  begin_file();
}

void Recorder::flush() {
  if (batch_.hashes.empty()) return;
  StoredBytes block = pack_block(builder_, &BlockBuilder::add_ticks, batch_.write(builder_));
  latest_batch_bytes_ += block.size();
  largest_batch_bytes_ = std::max(largest_batch_bytes_, latest_batch_bytes_);
  write({std::move(block)});
  batch_.advance();
}

void Recorder::write_end(bool is_continued) {
  write({pack_block(builder_, &BlockBuilder::add_end,
                    stored::CreateEnd(builder_, batch_.first.number - 1, is_continued))});
}

void Recorder::prepare_buffers() {
  constexpr std::size_t least_bytes = 1 << 20;  // A smaller copy has too few page faults to matter.
  if (world_.population().bytes() < least_bytes) return;
  buffers_ = std::make_shared<PreparedBuffers>();
  buffers_->buffers = world_.population().reserve_copy();
  sink_.write_later([wanted = std::weak_ptr{buffers_}] {
    if (const auto prepared = wanted.lock()) {
      prepared->buffers.prefault();
      prepared->is_ready = true;
    }
    return Blocks{};
  });
}

void Recorder::defer_keyframe(bool opens_file) {
  const auto bytes = std::make_shared<std::atomic<std::uint64_t>>(0);
  deferred_.push_back({bytes, estimate_keyframe(), world_.population().bytes(), opens_file});
  written_ += deferred_.back().estimate;
  const auto prepared = std::exchange(buffers_, nullptr);
  const auto copy = std::make_shared<std::optional<WorldCopy>>(
      std::in_place, world_,
      prepared && prepared->is_ready ? std::move(prepared->buffers) : CopyBuffers{});
  sink_.write_later([copy, bytes, game_since = game_since_] {
    Blocks blocks;
    try {
      blocks = pack_keyframe(copy->value(), game_since);
    } catch (...) {
      *bytes = 1;  // Later keyframes wait while this is zero.
      throw;
    }
    copy->reset();  // Now, since the next copy may be made before the sink drops this function.
    *bytes = size_of(blocks);
    return blocks;
  });
}

std::uint64_t Recorder::estimate_keyframe() const {
  return static_cast<std::uint64_t>(keyframe_ratio_ *
                                    static_cast<double>(world_.population().bytes()));
}

void Recorder::collect_keyframe_sizes() {
  for (; !deferred_.empty() && *deferred_.front().bytes != 0; deferred_.pop_front()) {
    const DeferredKeyframe& keyframe = deferred_.front();
    const std::uint64_t bytes = *keyframe.bytes;
    if (keyframe.world_bytes > 0)
      keyframe_ratio_ = static_cast<double>(bytes) / static_cast<double>(keyframe.world_bytes);
    if (!keyframe.is_in_current_file) continue;
    written_ = written_ - keyframe.estimate + bytes;
    if (keyframe.opens_file) opening_bytes_ = opening_bytes_ - keyframe.estimate + bytes;
  }
}

bool Recorder::has_room_for(std::uint64_t bytes) const {
  constexpr std::uint64_t margin = 1024;
  const std::uint64_t needed = written_ + bytes + 2 * largest_batch_bytes_ + margin;
  // Exceed a limit that the opening blocks nearly fill, or each file would hold half a second.
  return needed <= sink_.file_bytes ||
         (opening_bytes_ > sink_.file_bytes / 2 && written_ + bytes < 2 * opening_bytes_);
}

void Recorder::write(Blocks blocks) {
  for (StoredBytes& block : blocks) {
    written_ += block.size();
    sink_.write(std::move(block));
  }
}

}  // namespace statecast
