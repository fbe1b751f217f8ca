// A connection to SQLite or PostgreSQL, for statements that both understand.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace statecast::saves {

/// Its message never has a password. A transaction that ends with it may or may not be committed.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One thread at a time may use it. After a StoreError it is fit only to be destroyed, which rolls
/// back its transaction.
class Database {
 public:
  /// Values go in and come out as text. NULL comes out as empty.
  using Row = std::vector<std::string>;

  virtual ~Database() = default;

  /// `$1` is the first of `values`.
  virtual std::vector<Row> execute(const std::string& sql, const Row& values) = 0;
  /// Starts a transaction in which each statement sees all that has been committed, and a row that
  /// is written stays locked.
  virtual void begin() = 0;
};

/// A store that has gone since the last connection must not be replaced by an empty one.
enum class IfAbsent : std::uint8_t { Create, Fail };

/// A file that it creates is for its owner alone.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file,
                                      IfAbsent if_absent = IfAbsent::Create);
std::unique_ptr<Database> open_postgresql(const std::string& url);

/// What is wrong with a URL for `open_postgresql`, or empty. It quotes no part of the URL.
std::string check_postgresql_url(const std::string& url);

}  // namespace statecast::saves
