#include "host/saves/store.h"

#include <fmt/format.h>

#include <array>
#include <numeric>

namespace statecast::saves {
namespace {

constexpr std::string_view schema_version = "1";

// A void token is empty, and an unknown tick is -1. A hold with no room keeps a traveller's pass.
constexpr std::array schema{
    "CREATE TABLE statecast_saves (game TEXT NOT NULL, user_id TEXT NOT NULL, save TEXT NOT NULL, "
    "PRIMARY KEY (game, user_id))",
    "CREATE TABLE statecast_scores (game TEXT NOT NULL, user_id TEXT NOT NULL, "
    "variable TEXT NOT NULL, score NUMERIC NOT NULL, PRIMARY KEY (game, user_id, variable))",
    "CREATE INDEX statecast_top ON statecast_scores (game, variable, score DESC, user_id)",
    "CREATE TABLE statecast_rooms (room TEXT PRIMARY KEY, token TEXT NOT NULL, "
    "tick BIGINT NOT NULL)",
    "CREATE TABLE statecast_holds (game TEXT NOT NULL, user_id TEXT NOT NULL, room TEXT NOT NULL, "
    "requests BIGINT NOT NULL, pass TEXT NOT NULL, PRIMARY KEY (game, user_id))",
    "CREATE INDEX statecast_holders ON statecast_holds (room)",
    "CREATE INDEX statecast_wanted ON statecast_holds (game, room) WHERE requests > 0"};

/// Keeps a statement's values well under both databases' limits.
constexpr std::size_t rows_per_insert = 64;

}  // namespace

Store::Store(std::unique_ptr<Database> database, std::string game, IfAbsent if_absent)
    : database_(std::move(database)), game_(std::move(game)) {
  database_->begin();
  run("CREATE TABLE IF NOT EXISTS statecast_schema (version INTEGER NOT NULL)");
  const std::vector<Row> version = run("SELECT version FROM statecast_schema");
  if (version.empty()) {
    if (if_absent == IfAbsent::Fail)
      throw StoreError{"its tables have gone; restore them, or restart to begin with no saves"};
    for (const char* statement : schema) run(statement);
    run("INSERT INTO statecast_schema VALUES ($1)", {std::string{schema_version}});
  } else if (version[0][0] != schema_version) {
    throw StoreError{
        fmt::format("its tables have version {}, which needs a later Statecast", version[0][0])};
  }
  run("COMMIT");
}

std::vector<Store::OpenedRoom> Store::open(std::span<const Fence> fences) {
  std::vector<OpenedRoom> opened;
  database_->begin();
  for (const auto& [room, token] : fences) {
    const Word tick =
        std::stoll(run("INSERT INTO statecast_rooms VALUES ($1, $2, -1) "
                       "ON CONFLICT (room) DO UPDATE SET token = excluded.token RETURNING tick",
                       {room, token})[0][0]);
    opened.push_back({tick < 0 ? std::nullopt : std::optional{Tick::from_word(tick)}});
    // The room may now go back in time, and reach that tick again by another way.
    run("UPDATE statecast_rooms SET tick = -1 WHERE room = $1", {room});
    for (Row& row : run("SELECT user_id, length(save), save FROM statecast_holds "
                        "LEFT JOIN statecast_saves USING (game, user_id) WHERE room = $1",
                        {room})) {
      opened.back().saves[row[0]] =
          row[1].empty() ? std::nullopt : std::optional{std::move(row[2])};
    }
  }
  run("COMMIT");
  return opened;
}

bool Store::lock(const Fence& fence, std::optional<Tick> tick) {
  return !run("UPDATE statecast_rooms SET tick = coalesce(CAST(nullif($3, '') AS BIGINT), tick) "
              "WHERE room = $1 AND token = $2 RETURNING 1",
              {fence.room, fence.token, tick ? std::to_string(tick->number) : ""})
              .empty();
}

std::vector<bool> Store::write(std::span<const Write> writes) {
  std::vector<bool> stored;
  std::map<std::string, const StoredSave*> saves;
  // Every transaction locks holds in the order of their users, so that no two deadlock.
  std::map<std::string, std::string> releases;
  database_->begin();
  for (const Write& write : writes) {
    stored.push_back(lock(write.fence, write.tick));
    if (!stored.back() || (write.saves.empty() && write.releases.empty() && !write.is_last))
      continue;
    // Any other user was stored and released by an earlier try, and may have played on since.
    for (const Row& held :
         run("SELECT user_id FROM statecast_holds WHERE room = $1", {write.fence.room})) {
      if (const auto save = write.saves.find(held[0]); save != write.saves.end())
        saves[held[0]] = &save->second;
      if (const auto release = write.releases.find(held[0]); release != write.releases.end()) {
        releases.insert(*release);
      } else if (write.is_last) {
        releases[held[0]] = "";
      }
    }
    if (write.is_last) run("DELETE FROM statecast_rooms WHERE room = $1", {write.fence.room});
  }
  put(saves);
  for (const auto& [user, pass] : releases) {
    if (pass.empty()) {
      run("DELETE FROM statecast_holds WHERE game = $1 AND user_id = $2", {game_, user});
    } else {
      run("UPDATE statecast_holds SET room = '', requests = 0, pass = $3 "
          "WHERE game = $1 AND user_id = $2",
          {game_, user, pass});
    }
  }
  run("COMMIT");
  return stored;
}

std::vector<Store::Answer> Store::claim(std::span<const Claim> claims) {
  std::vector<Answer> answers(claims.size(), {Answer::Fenced});
  std::multimap<std::string_view, std::size_t> by_user;
  database_->begin();
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (lock(claims[i].fence)) by_user.emplace(claims[i].request.user, i);
  }
  for (const auto& [user, i] : by_user) {
    answers[i] = take(claims[i].request, claims[i].fence.room);
    if (answers[i].outcome == Answer::Granted) answers[i].save = read(claims[i].request.user);
  }
  run("COMMIT");
  return answers;
}

Store::Answer Store::take(const Request& request, const std::string& room) {
  const Row hold =
      run("INSERT INTO statecast_holds AS held VALUES ($1, $2, '', 0, '') "
          "ON CONFLICT (game, user_id) DO UPDATE "
          "SET requests = CASE held.room WHEN '' THEN 0 ELSE held.requests + 1 END "
          "RETURNING room, requests, pass",
          {game_, request.user})[0];
  const std::string& holder = hold[0];
  const bool is_held = !holder.empty() && holder != room;
  if (is_held && holder == request.overruled) {
    run("UPDATE statecast_rooms SET token = '', tick = -1 WHERE room = $1", {holder});
  } else if (is_held && !lock({holder, ""})) {
    return {.outcome = Answer::Held, .holder = holder, .is_newly_asked = hold[1] == "1"};
  } else if (!is_held && !request.pass.empty() && request.pass != hold[2]) {
    // A room that went down as the user left it could not store the pass, so that case is let by.
    run("DELETE FROM statecast_holds WHERE game = $1 AND user_id = $2 AND room = '' AND pass = ''",
        {game_, request.user});
    return {Answer::PassRefused};
  }
  run("UPDATE statecast_holds SET room = $3, requests = 0, pass = $4 "
      "WHERE game = $1 AND user_id = $2",
      {game_, request.user, room, request.pass});
  if (is_held) {
    run("DELETE FROM statecast_rooms WHERE room = $1 "
        "AND NOT EXISTS (SELECT 1 FROM statecast_holds WHERE room = $1)",
        {holder});
  }
  return {Answer::Granted};
}

std::multimap<std::string, std::string> Store::wanted() {
  std::multimap<std::string, std::string> users;
  for (const Row& row :
       run("SELECT room, user_id FROM statecast_holds WHERE game = $1 AND requests > 0", {game_}))
    users.emplace(row[0], row[1]);
  return users;
}

std::optional<std::string> Store::read(const std::string& user) {
  std::vector<Row> found =
      run("SELECT save FROM statecast_saves WHERE game = $1 AND user_id = $2", {game_, user});
  return found.empty() ? std::nullopt : std::optional{std::move(found[0][0])};
}

Store::Answer Store::replace(const Request& request, const std::optional<StoredSave>& save) {
  database_->begin();
  Answer answer = take(request, "");
  if (answer.outcome == Answer::Granted) {
    answer.save = read(request.user);
    for (const char* table : {"statecast_holds", "statecast_saves", "statecast_scores"}) {
      run(fmt::format("DELETE FROM {} WHERE game = $1 AND user_id = $2", table),
          {game_, request.user});
    }
    if (save) put({{request.user, &*save}});
  }
  run("COMMIT");
  return answer;
}

std::vector<Database::Row> Store::top(const std::string& variable, std::size_t count) {
  return run(
      "SELECT user_id, score FROM statecast_scores WHERE game = $1 AND variable = $2 "
      "ORDER BY score DESC, user_id LIMIT $3",
      {game_, variable, std::to_string(count)});
}

void Store::put(const std::map<std::string, const StoredSave*>& saves) {
  std::vector<Row> texts;
  std::vector<Row> scores;
  for (const auto& [user, save] : saves) {
    texts.push_back({game_, user, save->text});
    for (const auto& [variable, score] : save->scores)
      scores.push_back({game_, user, variable, score});
  }
  insert("statecast_saves", texts, "(game, user_id) DO UPDATE SET save = excluded.save");
  insert("statecast_scores", scores,
         "(game, user_id, variable) DO UPDATE SET score = excluded.score "
         "WHERE statecast_scores.score <> excluded.score");
}

void Store::insert(std::string_view table, std::span<const Row> rows,
                   std::string_view on_conflict) {
  for (std::size_t first = 0; first < rows.size(); first += rows_per_insert) {
    std::vector<std::string> tuples;
    Row values;
    for (const Row& row : rows.subspan(first, std::min(rows_per_insert, rows.size() - first))) {
      std::vector<std::size_t> numbers(row.size());
      std::iota(numbers.begin(), numbers.end(), values.size() + 1);
      tuples.push_back(fmt::format("(${})", fmt::join(numbers, ", $")));
      values.insert(values.end(), row.begin(), row.end());
    }
    run(fmt::format("INSERT INTO {} VALUES {} ON CONFLICT {}", table, fmt::join(tuples, ", "),
                    on_conflict),
        values);
  }
}

}  // namespace statecast::saves
