// A table of a game: rows of constants, which expressions look up by their keys.
#pragma once

#include <algorithm>

#include "core/heap_sort.h"
#include "statecast/type.h"

namespace statecast {

struct Column {
  std::string name;
  Type type;
  bool is_visible = false;  ///< Clients may be sent it.
  std::vector<Word> cells;  ///< The words of each row's value, end to end.
};

struct Table {
  std::string name;
  std::size_t index = 0;   ///< Among the game's tables.
  std::vector<Name> keys;  ///< In the file's order. Add them with `set_keys`.
  /// The first holds the keys: as ints if they are all whole numbers, and else as text.
  std::vector<Column> columns;

  void set_keys(std::vector<Name> names) {
    keys = std::move(names);
    for (const Name& key : keys) {
      by_key_.emplace_back(key.key, rows_.size());
      rows_.push_back(key.key);
    }
    heap_sort(by_key_);
  }

  /// The word of each row, as a list of them holds it.
  const std::vector<Word>& rows() const { return rows_; }

  /// The number of the row whose word this is.
  std::optional<std::size_t> find(Word row) const {
    const auto found = std::ranges::lower_bound(by_key_, std::pair{row, std::size_t{0}});
    return found != by_key_.end() && found->first == row ? std::optional{found->second}
                                                         : std::nullopt;
  }
  bool has(std::string_view key) const { return find(name_key(key)).has_value(); }

  /// One word of a cell. Zero for no row.
  Word cell(Word row, std::size_t column, std::size_t part) const {
    const std::optional<std::size_t> number = find(row);
    const std::vector<Word>& cells = columns[column].cells;
    const std::size_t words = number ? cells.size() / keys.size() : 0;
    return part < words ? cells[*number * words + part] : 0;
  }

 private:
  std::vector<Word> rows_;
  std::vector<std::pair<Word, std::size_t>> by_key_;
};

}  // namespace statecast
