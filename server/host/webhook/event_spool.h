// The webhook's queue. It is on disk, so it outlasts crashes and takes no memory for its events.
#pragma once

#include <atomic>
#include <map>
#include <set>
#include <span>

#include "host/storage/owned_folder.h"
#include "statecast/ids.h"

namespace statecast::rooms {

/// Each room has a queue of its own, as files of JSON lines that are named "ROOM.TICK.X.jsonl".
/// A file is deleted once all of it is acknowledged. A call that fails throws DiskError.
class EventSpool {
  struct Segment;

 public:
  /// Events from the fronts of the rooms' queues.
  struct Batch {
    std::vector<std::string> events;
    std::vector<Segment*> segments;  ///< For each event.
  };

  explicit EventSpool(const std::filesystem::path& folder) : folder_(folder) {}

  // Any thread may call these, but one at a time for a room. `tick` is that of the first line.

  /// Returns once the lines are synced.
  void append(const std::string& room, Tick tick, std::string_view lines);
  /// Queues lines in memory alone. False if `limits::unspooled_bytes` are there already.
  bool hold(const std::string& room, Tick tick, const std::string& lines);
  std::size_t waiting() const { return waiting_; }

  // The rest is for one thread.

  /// The rooms that have events waiting, in order.
  std::vector<std::string> rooms();
  /// Takes equal shares of `most` events from some of those rooms.
  Batch peek(std::span<const std::string> rooms, std::size_t most);
  /// Removes the first events of the last batch.
  void acknowledge(const Batch& batch, std::size_t count);
  /// Takes over the files of processes that have gone, and any process's files of these rooms.
  void adopt(const std::set<std::string>& rooms);
  /// Writes what is in memory alone to the disk, if that has space again.
  void store_held();
  /// The lines that are in memory alone.
  std::string held_lines();

 private:
  struct Segment {
    std::string room;
    std::string name;
    std::uint64_t size = 0;
    std::uint64_t acknowledged = 0;  ///< In bytes.
    std::size_t events = 0;          ///< That are still waiting.
    bool is_open = false;            ///< More may be appended.
    bool is_being_written = false;
    std::string held;  ///< Its lines, if it has no file.
  };
  using Queue = std::map<std::string, Segment>;  ///< By name, and so by tick.

  // The lock must be held for these.
  Segment& add_segment(const std::string& room, const std::string& name);
  void extend(Segment& segment, std::string_view lines);

  /// Returns once the file is synced, and leaves none behind if it fails.
  void create_file(const std::string& name, std::string_view lines);
  void read_into(Batch& batch, Segment& segment, std::size_t most);
  /// Forgets a segment, and deletes its file, if all of it is acknowledged.
  void retire(Segment& segment);

  OwnedFolder folder_;
  std::mutex mutex_;
  std::map<std::string, Queue> queues_;
  std::size_t held_bytes_ = 0;
  std::atomic<std::size_t> waiting_ = 0;
};

}  // namespace statecast::rooms
