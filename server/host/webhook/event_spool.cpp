#include "host/webhook/event_spool.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include "core/limits.h"
#include "system/entropy.h"

namespace statecast::rooms {
namespace {

/// After a crash, at most this much of a room's acknowledged events is posted again.
constexpr std::uint64_t segment_bytes = 1 << 20;
/// More than any line has.
constexpr std::size_t longest_line = 64 << 10;
constexpr std::size_t usual_line = 256;

std::string segment_name(const std::string& room, Tick tick) {
  return fmt::format("{}.{:010}.{:016x}.jsonl", room, tick.number, access::random_bits());
}

}  // namespace

EventSpool::Segment& EventSpool::add_segment(const std::string& room, const std::string& name) {
  return queues_[room][name] = {room, name};
}

void EventSpool::extend(Segment& segment, std::string_view lines) {
  const auto events = static_cast<std::size_t>(std::ranges::count(lines, '\n'));
  segment.size += lines.size();
  segment.events += events;
  waiting_ += events;
}

void EventSpool::append(const std::string& room, Tick tick, std::string_view lines) {
  std::unique_lock lock{mutex_};
  const auto queue = queues_.find(room);
  Segment* last = queue == queues_.end() ? nullptr : &queue->second.rbegin()->second;
  if (last != nullptr && last->is_open && last->size < segment_bytes) {
    last->is_being_written = true;
    lock.unlock();
    bool is_written = false;
    try {
      if (const auto file = File::try_open(folder_.path(last->name), O_WRONLY)) {
        file->write(last->size, lines);
        file->sync();
        is_written = true;
      }
    } catch (const DiskError&) {
      is_written = false;  // A new file is tried instead, and any error there is passed on.
    }
    lock.lock();
    last->is_being_written = false;
    last->is_open = is_written;
    if (is_written) return extend(*last, lines);
  }
  lock.unlock();

  const std::string name = segment_name(room, tick);
  create_file(name, lines);
  lock.lock();
  Segment& segment = add_segment(room, name);
  segment.is_open = true;
  extend(segment, lines);
}

void EventSpool::create_file(const std::string& name, std::string_view lines) {
  folder_.repair();
  const File file{folder_.path(name), O_WRONLY | O_CREAT | O_EXCL};
  try {
    file.write(0, lines);
    file.sync();
    sync_folder_of(file.path());
  } catch (const DiskError&) {
    std::error_code ignored;
    std::filesystem::remove(file.path(), ignored);
    throw;
  }
}

bool EventSpool::hold(const std::string& room, Tick tick, const std::string& lines) {
  const std::scoped_lock lock{mutex_};
  if (held_bytes_ >= limits::unspooled_bytes) return false;
  held_bytes_ += lines.size();
  Segment& segment = add_segment(room, segment_name(room, tick));
  extend(segment, segment.held = lines);
  return true;
}

std::vector<std::string> EventSpool::rooms() {
  const std::scoped_lock lock{mutex_};
  std::vector<std::string> rooms;
  rooms.reserve(queues_.size());
  for (const auto& [room, queue] : queues_) rooms.push_back(room);
  return rooms;
}

EventSpool::Batch EventSpool::peek(std::span<const std::string> rooms, std::size_t most) {
  std::vector<Segment*> fronts;
  {
    const std::scoped_lock lock{mutex_};
    for (const std::string& room : rooms) fronts.push_back(&queues_.at(room).begin()->second);
  }
  Batch batch;
  for (std::size_t left = fronts.size(); Segment * segment : fronts)
    read_into(batch, *segment, (most - batch.events.size()) / left--);
  return batch;
}

void EventSpool::read_into(Batch& batch, Segment& segment, std::size_t most) {
  std::unique_lock lock{mutex_};
  const std::size_t count = std::min<std::uint64_t>(segment.size - segment.acknowledged,
                                                    longest_line + (most * usual_line));
  lock.unlock();
  std::string bytes;
  if (!segment.held.empty()) {
    bytes = segment.held.substr(segment.acknowledged, count);
  } else if (const auto file = File::try_open(folder_.path(segment.name), O_RDONLY)) {
    bytes = file->read(segment.acknowledged, count);
  }

  if (bytes.find('\n') == std::string::npos) {
    // The room's next owner has taken the file, or somebody has deleted it.
    const bool is_lost = count > 0 && folder_.repair();
    lock.lock();
    if (is_lost)
      spdlog::error("{} events for the webhook were deleted with the data folder", segment.events);
    if (count > 0) {
      waiting_ -= std::exchange(segment.events, 0);
      segment.acknowledged = segment.size;
    }
    lock.unlock();
    return retire(segment);
  }
  for (std::size_t start = 0, end = 0;
       most-- > 0 && (end = bytes.find('\n', start)) != std::string::npos; start = end + 1) {
    batch.events.push_back(bytes.substr(start, end - start));
    batch.segments.push_back(&segment);
  }
}

void EventSpool::acknowledge(const Batch& batch, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    Segment& segment = *batch.segments[i];
    {
      const std::scoped_lock lock{mutex_};
      segment.acknowledged += batch.events[i].size() + 1;
      --segment.events;
      --waiting_;
    }
    retire(segment);
  }
}

void EventSpool::retire(Segment& segment) {
  std::unique_lock lock{mutex_};
  if (segment.acknowledged < segment.size || segment.is_being_written) return;
  held_bytes_ -= segment.held.size();
  const auto queue = queues_.find(segment.room);
  const auto retired = queue->second.extract(segment.name);
  if (queue->second.empty()) queues_.erase(queue);
  lock.unlock();
  std::error_code ignored;
  std::filesystem::remove(folder_.path(retired.key()), ignored);
}

void EventSpool::adopt(const std::set<std::string>& rooms) {
  for (const OwnedFolder::ForeignFile& foreign : folder_.foreign_files()) {
    const auto& [path, name, is_abandoned] = foreign;
    const std::string room = name.substr(0, name.find('.'));
    if (path.extension() != ".jsonl" || !(is_abandoned || rooms.contains(room))) continue;
    // Opened first, so that a failure to read leaves the file where it can be found again.
    const std::optional<File> file = File::try_open(path, O_RDONLY);
    if (!file || !folder_.take(foreign)) continue;
    std::string lines = file->read_all();
    // A crash may have torn the last line. Resuming its room finds that event again.
    lines.resize(lines.rfind('\n') + 1);
    if (lines.empty()) {
      std::error_code ignored;
      std::filesystem::remove(folder_.path(name), ignored);
      continue;
    }
    const std::scoped_lock lock{mutex_};
    // The file may have been here before, if the room has moved away and back.
    if (const auto queue = queues_.find(room);
        queue == queues_.end() || !queue->second.contains(name))
      extend(add_segment(room, name), lines);
  }
}

void EventSpool::store_held() {
  std::unique_lock lock{mutex_};
  if (held_bytes_ == 0) return;
  std::vector<Segment*> held;
  for (auto& [room, queue] : queues_) {
    for (auto& [name, segment] : queue) {
      if (!segment.held.empty()) held.push_back(&segment);
    }
  }
  for (Segment* segment : held) {
    lock.unlock();
    try {
      create_file(segment->name, segment->held);
    } catch (const DiskError&) {
      return;
    }
    lock.lock();
    held_bytes_ -= std::exchange(segment->held, {}).size();
  }
}

std::string EventSpool::held_lines() {
  const std::scoped_lock lock{mutex_};
  std::string lines;
  for (const auto& [room, queue] : queues_) {
    for (const auto& [name, segment] : queue) {
      if (!segment.held.empty()) lines += segment.held.substr(segment.acknowledged);
    }
  }
  return lines;
}

}  // namespace statecast::rooms
