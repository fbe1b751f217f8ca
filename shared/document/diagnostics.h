// Collects the errors and warnings in a game's files, each with its place and a remedy.
#pragma once

#include <fmt/core.h>

#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "document/node.h"

namespace statecast {

struct Diagnostic {
  Place place;
  std::string message;
};

/// `guard.yaml:14:15: no state named "Chace"; did you mean "Chase"?`, safe to print.
std::string to_string(const Diagnostic& diagnostic);

/// Keeps each distinct report once, up to `limits::diagnostics` errors and as many warnings.
class Diagnostics {
 public:
  /// While it lasts, adds `text` to each error whose place is within `node`.
  class Note {
   public:
    Note(Diagnostics& diagnostics, const Node& node, std::string text)
        : diagnostics_(diagnostics),
          outer_(std::exchange(diagnostics.note_, this)),
          node_(node),
          text_(std::move(text)) {}
    Note(const Note&) = delete;
    Note& operator=(const Note&) = delete;
    ~Note() { diagnostics_.note_ = outer_; }

    std::string text_for(const Place& place) const;

   private:
    Diagnostics& diagnostics_;
    const Note* outer_;
    const Node& node_;
    std::string text_;
  };

  template <typename... Args>
  void error(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
    ++error_count_;
    add(errors_, place,
        fmt::format(format, std::forward<Args>(args)...) +
            (note_ != nullptr ? note_->text_for(place) : ""));
  }

  template <typename... Args>
  void warning(const Place& place, fmt::format_string<Args...> format, Args&&... args) {
    add(warnings_, place, fmt::format(format, std::forward<Args>(args)...));
  }

  bool ok() const { return errors_.empty(); }
  /// Counts repeats too, so that a step can tell whether it has failed.
  std::size_t error_count() const { return error_count_; }

  /// In order of file, line and column.
  const std::vector<Diagnostic>& errors() const { return errors_; }
  const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  static void add(std::vector<Diagnostic>& list, const Place& place, std::string message);

  std::vector<Diagnostic> errors_;
  std::vector<Diagnostic> warnings_;
  std::size_t error_count_ = 0;
  const Note* note_ = nullptr;
};

/// The name in `known` that `name` most likely misspells. Null if none is close.
const std::string* closest_to(std::string_view name, std::span<const std::string> known);

/// The end of a message about an unknown `name`: `; did you mean "Chase"?` if one of `known` is
/// close, else a list of them if they are few, else nothing.
std::string suggest(std::string_view name, std::span<const std::string> known);

/// The name of each item, as `suggest` takes them.
std::vector<std::string> names_of(const auto& items, const auto& name_of) {
  std::vector<std::string> names;
  for (const auto& item : items) names.emplace_back(std::invoke(name_of, item));
  return names;
}

}  // namespace statecast
