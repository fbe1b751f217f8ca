// A save as it is stored, and the values in it. docs/saves.md is the contract.
#pragma once

#include "host/saves/store.h"
#include "model/types.h"
#include "net/http/json.h"

namespace statecast::saves {

inline constexpr int save_format = 1;

/// The text is not a save that this version can read. The message quotes none of it.
class SaveError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

Json empty_save();
/// The result has an object "variables". Its "kept", if there is one, is an object of arrays.
Json parse_save(std::string_view text);
StoredSave to_stored(const Json& save);

Json to_saved_value(const Type& type, std::span<const Word> words);
/// Of any type but a list or a map. Empty unless the value is exactly one of the type. A record's
/// missing fields are blank, and its unknown fields are passed over.
std::optional<std::vector<Word>> from_saved_value(const Type& type, const Json& value);
std::optional<std::vector<Word>> from_saved_key(const Type& type, const std::string& key);

/// `object[key] = value` for a key that is known to be new, without the search through every key.
void append_member(Json& object, std::string key, Json value);

}  // namespace statecast::saves
