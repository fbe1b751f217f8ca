#include <fmt/format.h>
#include <libpq-fe.h>
#include <poll.h>

#include <array>
#include <cerrno>

#include "host/saves/database.h"
#include "host/saves/limits.h"

namespace statecast::saves {
namespace {

class Postgresql final : public Database {
 public:
  explicit Postgresql(const std::string& url) {
    // The URL overrides what comes before it.
    const auto keys = std::to_array<const char*>(
        {"connect_timeout", "application_name", "dbname", "client_encoding", nullptr});
    const auto values = std::to_array<const char*>({"3", "statecast", url.c_str(), "UTF8"});
    connection_.reset(PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1));
    if (PQstatus(connection()) != CONNECTION_OK || PQsetnonblocking(connection(), 1) != 0)
      fail(PQerrorMessage(connection()));
    PQsetNoticeProcessor(connection(), [](void*, const char*) {}, nullptr);
    // A node that freezes in a transaction must not keep its locks from the other nodes.
    execute("SET idle_in_transaction_session_timeout = '2s'", {});
    execute(fmt::format("SET statement_timeout = '{}s'", limits::statement_seconds), {});
  }

  std::vector<Row> execute(const std::string& sql, const Row& values) override {
    std::vector<const char*> texts;
    for (const std::string& value : values) texts.push_back(value.c_str());
    if (PQsendQueryParams(connection(), sql.c_str(), static_cast<int>(texts.size()), nullptr,
                          texts.data(), nullptr, nullptr, /*resultFormat=*/0) == 0)
      fail(PQerrorMessage(connection()));

    std::vector<Row> rows;
    while (const Result result = next_result()) {
      const ExecStatusType status = PQresultStatus(result.get());
      if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK)
        fail(PQresultErrorMessage(result.get()));
      for (int number = 0; number < PQntuples(result.get()); ++number) {
        Row& row = rows.emplace_back();
        for (int column = 0; column < PQnfields(result.get()); ++column)
          row.emplace_back(PQgetvalue(result.get(), number, column));
      }
    }
    return rows;
  }

  void begin() override { execute("BEGIN ISOLATION LEVEL READ COMMITTED", {}); }

 private:
  using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

  PGconn* connection() const { return connection_.get(); }

  /// libpq's blocking calls would wait for ever on a server that is frozen or cut off.
  Result next_result() const {
    for (int unsent = 0; (unsent = PQflush(connection())) != 0 || PQisBusy(connection()) != 0;) {
      if (unsent < 0) fail(PQerrorMessage(connection()));
      pollfd socket{.fd = PQsocket(connection()),
                    .events = static_cast<short>(unsent > 0 ? POLLIN | POLLOUT : POLLIN)};
      const int ready = poll(&socket, 1, limits::statement_seconds * 1000);
      if (ready == 0 || (ready < 0 && errno != EINTR))
        fail(fmt::format("no answer for {} s", limits::statement_seconds));
      if (PQconsumeInput(connection()) == 0) fail(PQerrorMessage(connection()));
    }
    return {PQgetResult(connection()), PQclear};
  }

  /// Later lines give hints, and may quote a save.
  [[noreturn]] static void fail(std::string_view message) {
    throw StoreError{fmt::format("PostgreSQL: {}", message.substr(0, message.find('\n')))};
  }

  std::unique_ptr<PGconn, decltype(&PQfinish)> connection_{nullptr, PQfinish};
};

}  // namespace

std::unique_ptr<Database> open_postgresql(const std::string& url) {
  return std::make_unique<Postgresql>(url);
}

std::string check_postgresql_url(const std::string& url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://"))
    return "must be a URL that starts with postgresql://; leave it out for SQLite";
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options{
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree};
  bool is_sound = options != nullptr;
  // Part of a password with a bare @ or / becomes one of these, which errors quote.
  for (const PQconninfoOption* option = options.get(); is_sound && option->keyword != nullptr;
       ++option) {
    const std::string_view key = option->keyword;
    if (option->val != nullptr && (key == "host" || key == "port" || key == "dbname"))
      is_sound = std::string_view{option->val}.find('@') == std::string_view::npos;
  }
  return is_sound ? ""
                  : "is not a valid PostgreSQL URL; in a password, write @ as %40, / as %2F and % "
                    "as %25";
}

}  // namespace statecast::saves
