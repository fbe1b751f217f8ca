// One game's saves in a database, and the rules that give each user at most one live player.
//
// A room *holds* each user who plays in it, and only the holder can write that user's save. Every
// write of a room carries the room's *fencing token*. Taking a user from a room that does not
// answer voids that token. Nothing that the room has yet to commit can then be stored, for any of
// its players, since any of them may have traded with that user.
#pragma once

#include <map>
#include <optional>
#include <span>

#include "host/saves/database.h"
#include "statecast/ids.h"

namespace statecast::saves {

struct Fence {
  std::string room;  ///< Its id.
  std::string token;
};

struct StoredSave {
  std::string text;
  std::map<std::string, std::string> scores;  ///< The variables that are numbers, for `top`.
};

/// One thread at a time may use it. Each call is one transaction, and throws StoreError. All but
/// `replace` may be repeated when it is not known whether they were committed.
class Store {
 public:
  struct OpenedRoom {
    /// Of its last write. Empty if it has lost a user, or has not written since it was last opened.
    std::optional<Tick> tick;
    std::map<std::string, std::optional<std::string>> saves;  ///< Of the users that it holds.
  };

  struct Write {
    Fence fence;
    std::optional<Tick> tick;  ///< Empty if no player has changed.
    std::map<std::string, StoredSave> saves;
    /// The users to give up, each with the id of its travel pass, if it has one.
    std::map<std::string, std::string> releases;
    bool is_last = false;  ///< The room has ended, and gives up every user.
  };

  struct Request {
    std::string user;
    std::string pass;       ///< If given, the user must have been released with it.
    std::string overruled;  ///< A room that has had its time to give the user up.
  };
  struct Claim {
    Fence fence;
    Request request;
  };
  struct Answer {
    enum Outcome : std::uint8_t { Granted, Held, Fenced, PassRefused };

    Outcome outcome = Granted;
    std::optional<std::string> save;
    std::string holder;           ///< It has been asked to give the user up.
    bool is_newly_asked = false;  ///< Nobody had asked it before.
  };

  Store(std::unique_ptr<Database> database, std::string game,
        IfAbsent if_absent = IfAbsent::Create);

  /// Gives each room a new token, which voids its earlier one.
  std::vector<OpenedRoom> open(std::span<const Fence> fences);
  /// Returns whether each was stored. One with a void token stores nothing.
  std::vector<bool> write(std::span<const Write> writes);
  std::vector<Answer> claim(std::span<const Claim> claims);
  /// The held users that somebody has asked for, by room.
  std::multimap<std::string, std::string> wanted();

  std::optional<std::string> read(const std::string& user);
  /// Claims the user as a room would, and then replaces or deletes its save.
  Answer replace(const Request& request, const std::optional<StoredSave>& save);
  /// Rows of a user and its value, the highest first.
  std::vector<Database::Row> top(const std::string& variable, std::size_t count);

 private:
  using Row = Database::Row;

  std::vector<Row> run(const std::string& sql, const Row& values = {}) {
    return database_->execute(sql, values);
  }
  /// Keeps the token from being voided until the transaction ends. False if it is void already.
  bool lock(const Fence& fence, std::optional<Tick> tick = {});
  Answer take(const Request& request, const std::string& room);
  void put(const std::map<std::string, const StoredSave*>& saves);
  void insert(std::string_view table, std::span<const Row> rows, std::string_view on_conflict);

  std::unique_ptr<Database> database_;
  std::string game_;
};

}  // namespace statecast::saves
