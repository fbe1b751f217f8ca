#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <map>

#include "host/saves/database.h"
#include "host/saves/limits.h"
#include "recording/disk.h"

namespace statecast::saves {
namespace {

class Sqlite final : public Database {
 public:
  explicit Sqlite(const std::filesystem::path& file) : name_(file.string()) {
    sqlite3* opened = nullptr;
    // A name that starts with "file:" would be read as a URI.
    const int result = sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE, nullptr);
    connection_.reset(opened);
    check(result);
    sqlite3_busy_timeout(opened, limits::statement_seconds * 1000);
    execute("PRAGMA journal_mode = WAL", {});
    execute("PRAGMA synchronous = FULL", {});
  }

  std::vector<Row> execute(const std::string& sql, const Row& values) override {
    sqlite3_stmt* statement = prepared(sql);
    for (int number = 1; const std::string& value : values)
      check(sqlite3_bind_text64(statement, number++, value.data(), value.size(), SQLITE_STATIC,
                                SQLITE_UTF8));
    std::vector<Row> rows;
    while (sqlite3_step(statement) == SQLITE_ROW) {
      Row& row = rows.emplace_back();
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
        row.emplace_back(text, text + sqlite3_column_bytes(statement, column));
      }
    }
    check(sqlite3_reset(statement));  // It repeats the last step's error.
    return rows;
  }

  void begin() override {
    // SQLite would go on writing to a file that has been deleted.
    int has_moved = 0;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved != 0) throw StoreError{fmt::format("\"{}\" has been deleted or moved", name_)};
    execute("BEGIN IMMEDIATE", {});
  }

 private:
  using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

  sqlite3_stmt* prepared(const std::string& sql) {
    if (const auto found = statements_.find(sql); found != statements_.end())
      return found->second.get();
    // To SQLite, $2 is a name, whose number depends on where it first appears.
    std::string numbered = sql;
    std::ranges::replace(numbered, '$', '?');
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), numbered.c_str(), -1, &statement, nullptr));
    statements_.emplace(sql, Statement{statement, sqlite3_finalize});
    return statement;
  }

  void check(int result) const {
    if (result != SQLITE_OK)
      throw StoreError{fmt::format("\"{}\": {}", name_, sqlite3_errmsg(connection_.get()))};
  }

  std::string name_;
  std::unique_ptr<sqlite3, decltype(&sqlite3_close)> connection_{nullptr, sqlite3_close};
  std::map<std::string, Statement> statements_;
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file, IfAbsent if_absent) {
  try {
    // SQLite would let everyone read it. Its other files take this one's mode.
    if (if_absent == IfAbsent::Create && File::try_open(file, O_WRONLY | O_CREAT | O_EXCL))
      sync_folder_of(file);
  } catch (const DiskError& error) {
    throw StoreError{error.what()};
  }
  return std::make_unique<Sqlite>(file);
}

}  // namespace statecast::saves
