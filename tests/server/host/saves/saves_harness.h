// Two nodes on virtual time that share a store, which can be made to fail.
#pragma once

#include <gmock/gmock.h>

#include "host/saves/limits.h"
#include "server/host/rooms/rooms_harness.h"
#include "server/host/saves/bank.h"
#include "support/process.h"

namespace statecast::test {

struct StoreFaults {
  bool is_down = false;
  bool loses_next_save = false;  ///< It goes down once a save is committed, before it has answered.
};

class FaultyDatabase final : public saves::Database {
 public:
  FaultyDatabase(const std::filesystem::path& file, saves::IfAbsent if_absent, StoreFaults& faults)
      : real_(saves::open_sqlite(file, if_absent)), faults_(faults) {}

  std::vector<Row> execute(const std::string& sql, const Row& values) override {
    if (faults_.is_down) throw saves::StoreError{"down"};
    std::vector<Row> rows = real_->execute(sql, values);
    has_saved_ |= faults_.loses_next_save && sql.starts_with("INSERT INTO statecast_saves");
    if (sql != "COMMIT" || !has_saved_) return rows;
    faults_ = {.is_down = true};
    throw saves::StoreError{"the answer was lost"};
  }
  void begin() override { real_->begin(); }

 private:
  std::unique_ptr<saves::Database> real_;
  StoreFaults& faults_;
  bool has_saved_ = false;
};

inline const access::Secret bank_secret{std::string(32, 's')};

struct SavingNode {
  explicit SavingNode(const std::filesystem::path& file, const Files& files = bank(),
                      std::optional<access::Secret> secret = bank_secret)
      : service("dice",
                [this, file](saves::IfAbsent if_absent) {
                  return std::make_unique<FaultyDatabase>(file, if_absent, faults);
                }),
        harness({}, files, Vocabulary::standard(), std::move(secret), &service) {}

  StoreFaults faults;
  saves::SaveService service;
  RoomsHarness harness;
};

class SavesHarness : public testing::Test {
 protected:
  static constexpr Ticks second = RoomsHarness::second;

  static std::string token(const std::string& user, NamedArguments parameters = {}) {
    return make_token(bank_secret,
                      {{user, std::move(parameters)}, access::Date{std::chrono::seconds{60}}}, "");
  }
  static DirectClient& join(SavingNode& node, const std::string& user,
                            const std::string& room = "main") {
    return node.harness.enter(node.harness.ask({{"token", token(user)}, {"room", room}}));
  }
  /// The message has had its effect on return, but that may not have been stored.
  static void tell(SavingNode& node, DirectClient& client, const std::string& message) {
    ASSERT_TRUE(client.session.send(message));
    node.harness.run(3);
  }
  /// As the server last said, or -1 if the client has no player.
  static std::int64_t number(const DirectClient& client, const std::string& name = "gold") {
    if (client.session.game() == nullptr) return -1;
    const auto self =
        client.session.sample(client.session.game()->player, client.session.complete_tick());
    return self ? self->get_int(name).value() : -1;
  }
  static std::optional<client::Reason> ending(const DirectClient& client) {
    const client::Closure* closure = client.session.closure();
    return closure == nullptr ? std::nullopt : std::optional{closure->reason};
  }

  void run_both(Ticks ticks) {
    for (Ticks i = 0; i < ticks; ++i) {
      here.harness.run();
      there.harness.run();
    }
  }
  /// The stored gold, or -1 if there is no save.
  std::int64_t stored(const std::string& user) {
    const auto text = store.read(user);
    return text ? Json::parse(*text)["variables"]["gold"].get<std::int64_t>() : -1;
  }

  Scratch folder;
  const std::filesystem::path file = folder.path("saves");
  saves::Store store{saves::open_sqlite(file), "dice"};
  SavingNode here{file};
  SavingNode there{file};
};

}  // namespace statecast::test
