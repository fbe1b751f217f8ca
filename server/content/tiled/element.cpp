#include "content/tiled/element.h"

#include <cmath>

#include "core/text.h"

namespace statecast::tiled {
namespace {

double number_within(const Node& node, double low, double high, bool is_whole) {
  const auto number = parse_number<double>(trimmed(node.text, " \n\t"));
  if (number && *number >= low && *number <= high && (!is_whole || std::trunc(*number) == *number))
    return *number;
  fail(node.place, R"("{}" must be a {} from {:.0f} to {:.0f}, but is "{}")", node.key,
       is_whole ? "whole number" : "number", low, high, abbreviated(node.text, 40));
}

}  // namespace

bool is_true(std::string_view text) { return text == "1" || lower_case(text) == "true"; }

const Node* Element::find(std::string_view key) const {
  const Node* own = node_.find(key);
  return own != nullptr || defaults_ == nullptr ? own : defaults_->find(key);
}

std::string Element::text(std::string_view key) const {
  const Node* node = find(key);
  if (node != nullptr && !node->is_scalar()) fail(node->place, R"("{}" must be text)", key);
  return node != nullptr ? node->text : "";
}

std::span<const Node> Element::items(std::string_view key) const {
  const Node* node = find(key);
  if (node != nullptr && node->is_scalar()) fail(node->place, R"("{}" must be a list)", key);
  return node != nullptr ? node->items : std::span<const Node>{};
}

bool Element::flag(std::string_view key, bool otherwise) const {
  return has(key) ? is_true(text(key)) : otherwise;
}

double Element::number(std::string_view key, double otherwise) const {
  constexpr double furthest = limits::map_pixels;
  const Node* node = find(key);
  return node != nullptr ? number_within(*node, -furthest, furthest, false) : otherwise;
}

std::int64_t Element::integer(std::string_view key, std::int64_t low, std::int64_t high,
                              std::optional<std::int64_t> otherwise) const {
  const Node* node = find(key);
  if (node == nullptr && !otherwise) fail(place(), R"("{}" is missing here)", key);
  if (node == nullptr) return *otherwise;
  return std::llround(
      number_within(*node, static_cast<double>(low), static_cast<double>(high), true));
}

}  // namespace statecast::tiled
