// A process's one connection to the store, and the thread that does all the waiting on it.
#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "host/saves/room_channel.h"

namespace statecast::saves {

/// Any thread may use it.
class SaveService {
 public:
  /// Throws StoreError.
  using Connect = std::function<std::unique_ptr<Database>(IfAbsent)>;

  /// Work for an admin. These are called on the store's thread.
  struct Job {
    /// Returns false to be called again in the next round. The time is for a `Takeover`.
    std::function<bool(Store&, Instant)> attempt;
    std::function<void()> on_failure;
  };

  struct Metrics {
    std::atomic<bool> is_up = true;  ///< Until something fails.
    std::atomic<std::size_t> waiting_saves = 0;
    std::atomic<Instant> waiting_since = Instant::max();  ///< Of the oldest of those.
    std::atomic<std::uint64_t> stored_saves = 0;
    std::atomic<std::uint64_t> failures = 0;
    std::atomic<std::uint64_t> rollbacks = 0;
  };

  /// It connects only once it has something to do.
  SaveService(std::string game, Connect connect)
      : game_(std::move(game)), connect_(std::move(connect)) {}

  /// Connects now, before `start`. Throws StoreError.
  void connect();
  /// Starts the thread that runs the rounds.
  void start();
  /// Does all that is waiting, or stops at the first failure. Tests call it in place of `start`.
  void run_round(Instant now);
  /// Waits until closed rooms have stored everything, and ends the thread. Returns a line of JSON
  /// for each save that could not be stored in that time.
  std::vector<std::string> finish(Instant::duration at_most);

  std::shared_ptr<RoomChannel> add_room(std::string name, std::string id);
  /// False if too many are waiting.
  bool add_job(Job job);
  const Metrics& metrics() const { return metrics_; }

 private:
  using Channels = std::vector<std::shared_ptr<RoomChannel>>;
  struct Claims {
    std::vector<Store::Claim> claims;
    std::vector<std::pair<RoomChannel*, std::uint64_t>> sources;
  };

  void wake();
  void run(const std::stop_token& stop);
  /// Takes what the rooms have submitted, and the claims that may be tried once that is stored.
  Claims collect(const Channels& rooms, Instant now);
  void open(const Channels& rooms);
  void write(const Channels& rooms);
  void claim(const Claims& claims, Instant now);
  void report_wanted(const Channels& rooms);
  void run_jobs(Instant now);
  void note_fenced(RoomChannel& room);
  void note_failure(const Channels& rooms, const std::string& problem);
  void count_waiting(const Channels& rooms);
  void fail_jobs();

  const std::string game_;
  const Connect connect_;
  Metrics metrics_;

  // Only the store's thread uses these.
  std::optional<Store> store_;
  IfAbsent if_absent_ = IfAbsent::Create;
  std::string problem_;
  Instant patient_until_;  ///< Until then, no holder's time runs.
  std::list<Job> started_jobs_;
  bool has_unfinished_ = false;  ///< A claim or a job is waiting for a user's holder.

  std::mutex mutex_;  ///< Guards the next three. It may be locked while a room's channel is.
  bool is_woken_ = false;
  Channels rooms_;
  std::list<Job> new_jobs_;
  std::condition_variable_any woken_;
  std::jthread thread_;
};

}  // namespace statecast::saves
