// `Json::parse` searches an object's members for each new key, which takes too long for a large
// map.
#include "host/saves/save_parser.h"

#include <fmt/format.h>

#include <unordered_set>

#include "host/saves/limits.h"
#include "host/saves/save_format.h"

namespace statecast::saves {
namespace {

class SaveBuilder final : public Json::json_sax_t {
 public:
  explicit SaveBuilder(Json& root) : root_(root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(std::int64_t value) override { return add(value); }
  bool number_unsigned(std::uint64_t value) override { return add(value); }
  bool number_float(double value, const std::string& /*text*/) override { return add(value); }
  bool string(std::string& value) override { return add(std::move(value)); }
  bool binary(Json::binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }
  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    return false;
  }

  bool key(std::string& name) override {
    if (!open_.back().keys.insert(name).second) throw SaveError{"an object has a key twice"};
    open_.back().key = std::move(name);
    return true;
  }

 private:
  struct Container {
    Json value;
    std::unordered_set<std::string> keys;
    std::string key;  ///< Of the member that is being read.
  };

  bool add(Json value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (Container& parent = open_.back(); parent.value.is_array()) {
      parent.value.push_back(std::move(value));
    } else {
      append_member(parent.value, std::move(parent.key), std::move(value));
    }
    return true;
  }

  bool open(Json container) {
    // Copying or writing JSON recurses. A value goes one level down when it is kept.
    const bool is_kept = !open_.empty() && open_.front().key == "kept";
    if (open_.size() == limits::save_depth + (is_kept ? 1 : 0))
      throw SaveError{fmt::format("it nests more than {} levels deep", limits::save_depth)};
    open_.push_back({std::move(container)});
    return true;
  }

  bool close() {
    Json closed = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(closed));
  }

  Json& root_;
  std::vector<Container> open_;
};

}  // namespace

Json parse_ordered(std::string_view text) {
  Json root;
  SaveBuilder builder{root};
  return Json::sax_parse(text, &builder) ? std::move(root) : Json();
}

}  // namespace statecast::saves
