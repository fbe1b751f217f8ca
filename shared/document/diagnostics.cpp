#include "document/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "core/limits.h"
#include "core/text.h"

namespace statecast {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours from `a` to `b`, ignoring case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const std::string lower_a = lower_case(a);
  const std::string lower_b = lower_case(b);
  const auto same = [&](std::size_t i, std::size_t j) { return lower_a[i - 1] == lower_b[j - 1]; };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic) {
  const std::string place = to_string(diagnostic.place);
  return printable(place.empty() ? diagnostic.message : place + ": " + diagnostic.message);
}

std::string Diagnostics::Note::text_for(const Place& place) const {
  const Node* last = &node_;
  while (!last->items.empty()) last = &last->items.back();
  const bool is_within = place.file_name() == node_.place.file_name() &&
                         place.line >= node_.place.line && place.line <= last->place.line;
  return is_within ? text_ : outer_ != nullptr ? outer_->text_for(place) : "";
}

void Diagnostics::add(std::vector<Diagnostic>& list, const Place& place, std::string message) {
  if (list.size() >= limits::diagnostics) return;
  const auto order = [](const Diagnostic& d) {
    return std::tuple{d.place.file_name(), d.place.line, d.place.column,
                      std::string_view{d.message}};
  };
  Diagnostic added{place, std::move(message)};
  const auto next = std::ranges::lower_bound(list, order(added), {}, order);
  if (next == list.end() || order(*next) != order(added)) list.insert(next, std::move(added));
}

const std::string* closest_to(std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t longest_compared = 64;
  const std::string* closest = nullptr;
  std::size_t least = std::min<std::size_t>((name.size() + 1) / 3, 3) + 1;
  for (const std::string& candidate : known) {
    const auto [shorter, longer] = std::minmax({name.size(), candidate.size()});
    if (longer > longest_compared || longer - shorter >= least) continue;
    if (const std::size_t distance = edit_distance(name, candidate); distance < least) {
      least = distance;
      closest = &candidate;
    }
  }
  return closest;
}

std::string suggest(std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 12;
  if (const std::string* closest = closest_to(name, known))
    return fmt::format("; did you mean \"{}\"?", *closest);
  if (known.empty() || known.size() > most_listed) return {};
  return fmt::format("; the choices are {}", fmt::join(known, ", "));
}

}  // namespace statecast
