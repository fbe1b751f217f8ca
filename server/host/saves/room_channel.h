// What passes between one room and the store's thread. Neither waits for the other.
#pragma once

#include <condition_variable>
#include <mutex>
#include <set>

#include "host/saves/character.h"
#include "host/threads/scheduler.h"

namespace statecast::saves {

using rooms::Instant;

struct PlayerSnapshot {
  Json save() const { return character->save_with(values); }

  std::shared_ptr<const Character> character;
  SavedValues values;
};

/// A room's players as of one tick. It is stored whole or not at all.
struct Batch {
  /// The result is as of the later batch's tick.
  void merge(Batch later);

  std::optional<Tick> tick;                       ///< Empty if no player has changed.
  std::map<std::string, PlayerSnapshot> players;  ///< Those that have changed, by user.
  std::map<std::string, std::string> releases;    ///< As in Store::Write.
  bool is_last = false;
};

/// What became of a claim, or what a room that has just been opened holds for a user.
struct Loading {
  enum Outcome : std::uint8_t { Loaded, NoSave, Unreadable, PassRefused };

  static Loading of(const std::optional<std::string>& text);

  Outcome outcome = NoSave;
  Json save = empty_save();
  std::string problem;  ///< Of a save that is unreadable.
};

struct StoreNews {
  struct Opened {
    std::optional<Tick> tick;  ///< As in Store::OpenedRoom.
    std::map<std::string, Loading> users;
  };

  /// What the room had yet to store is gone, and so are its claims. It must `open` again.
  bool is_fenced = false;
  std::optional<Opened> opened;
  std::set<std::string> wanted;
  std::map<std::uint64_t, Loading> claims;  ///< By their numbers.
};

/// Keeps time for a claim that a room is slow to give way to.
class Takeover {
 public:
  Takeover(std::string user, std::string pass) : request_{std::move(user), std::move(pass)} {}

  const Store::Request& request() const { return request_; }
  /// Call it with each answer that says that the user is held.
  void note(const Store::Answer& answer, Instant now);
  /// The holder could not have answered, since the store was down.
  void restart() { holder_ = request_.overruled = ""; }

 private:
  Store::Request request_;
  std::string holder_;
  Instant last_asked_;
  Instant::duration waited_{};
};

class RoomChannel {
 public:
  /// `wake` starts the store's next round early.
  RoomChannel(std::string name, std::string id, std::function<void()> wake)
      : name_(std::move(name)), fence_{std::move(id)}, wake_(std::move(wake)) {}

  /// Asks for a new fencing token. Until it is opened, a room may submit only its last batch.
  void open();
  void submit(Batch batch);
  /// It is tried after every batch so far is stored. Releasing the user cancels it.
  void claim(std::uint64_t number, const std::string& user, const std::string& pass);
  std::optional<StoreNews> take_news();
  /// The room is gone. What it has submitted is still stored.
  void close();
  void wait_until_stored(Instant::duration at_most);

 private:
  friend class SaveService;
  enum class State : std::uint8_t { Fenced, Opening, Open };

  StoreNews& news() { return news_ ? *news_ : news_.emplace(); }

  const std::string name_;
  // Only the store's thread uses these.
  Fence fence_;
  std::optional<Batch> sending_;
  Instant sending_since_;

  const std::function<void()> wake_;
  std::mutex mutex_;  ///< Guards the rest.
  std::condition_variable stored_;
  State state_ = State::Fenced;
  bool is_closed_ = false;
  bool is_stored_ = true;  ///< All that has been submitted.
  std::optional<Batch> submitted_;
  std::map<std::uint64_t, Takeover> claims_;
  std::optional<StoreNews> news_;
};

}  // namespace statecast::saves
