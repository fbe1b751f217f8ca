// Parses Tiled's JSON files.
#include <nlohmann/json.hpp>

#include "content/tiled/syntax.h"
#include "core/text.h"

namespace statecast::tiled {
namespace {

/// Counts the bytes that the parser has read, which the parser itself tells only after an error.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::size_t* count;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    ++at;
    ++*count;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

class JsonReader final : public nlohmann::json::json_sax_t {
 public:
  JsonReader(std::string_view text, const Place& file) : text_(text), nodes_(text, file) {}

  Node read() && {
    const char* begin = text_.data();
    nlohmann::json::sax_parse(CountingIterator{begin, &bytes_read_},
                              CountingIterator{begin + text_.size(), &bytes_read_}, this);
    return std::move(top_.items.front());
  }

  bool null() override { return true; }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return scalar(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return scalar(std::to_string(value)); }
  /// Some programs write 1 as 1.0.
  bool number_float(double value, const std::string& /*text*/) override {
    return scalar(fmt::format("{}", value));
  }
  bool string(std::string& text) override { return scalar(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool key(std::string& name) override {
    nodes_.place_at(bytes_read_ - std::min(name.size() + 2, bytes_read_));
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Node::map(place())); }
  bool start_array(std::size_t /*size*/) override {
    const bool holds_tiles = open_.back()->is_map() && key_ == "data";
    return open(holds_tiles ? Node::scalar("", place()) : Node::list(place()));
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t offset, const std::string& /*token*/,
                   const nlohmann::detail::exception& error) override {
    std::string_view cause = error.what();
    // What comes before is the library's own code for the error, and the place.
    if (const std::size_t dash = cause.find(" - "); dash != std::string_view::npos)
      cause.remove_prefix(dash + 3);
    fail(nodes_.place_at(offset - 1), "the JSON is damaged: {}",
         abbreviated(std::string{cause}, 120));
  }

 private:
  /// A map's value is at its key.
  Place place() { return nodes_.place_at(open_.back()->is_map() ? 0 : bytes_read_ - 1); }

  bool scalar(std::string text) {
    Node& parent = *open_.back();
    if (!parent.is_scalar()) {
      nodes_.add(parent, std::exchange(key_, {}), Node::scalar(std::move(text), place()));
    } else {
      (parent.text += text) += ',';
    }
    return true;
  }
  bool open(Node node) {
    nodes_.check_depth(open_.size());
    open_.push_back(&nodes_.add(*open_.back(), std::exchange(key_, {}), std::move(node)));
    return true;
  }
  bool close() {
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  NodeFactory nodes_;
  std::size_t bytes_read_ = 0;
  std::string key_;
  Node top_ = Node::list();
  std::vector<Node*> open_{&top_};
};

}  // namespace

Node parse_json(const std::string& text, const Place& file) {
  return JsonReader{text, file}.read();
}

}  // namespace statecast::tiled
