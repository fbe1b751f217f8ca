// Builds a behaviour in C++. The builders produce the same document as a YAML file, so a chart has
// the same meaning and the same checks. Its errors point at the line of C++.
#pragma once

#include <memory>
#include <source_location>
#include <string>
#include <vector>

#include "statecast/vocabulary.h"

namespace statecast {

namespace detail {

/// A handle to one map in a chart's document.
class ChartPart {
 public:
  using Where = std::source_location;

 protected:
  struct Draft;

  ChartPart(std::shared_ptr<Draft> draft, std::vector<std::size_t> path)
      : draft_(std::move(draft)), path_(std::move(path)) {}

  /// Creates a new document and returns its root.
  static ChartPart root(const Where& where);

  const Draft& draft() const { return *draft_; }
  void put(const std::string& key, Node value, const Where& where) const;
  /// Throws std::invalid_argument if `yaml` is not YAML.
  void put_yaml(const std::string& key, std::string_view yaml, const Where& where) const;
  void add_code(const std::string& list, Action action, const Where& where) const;
  /// Returns the map named `key` under `group`, adding it if it is missing. If `key` is empty,
  /// `group` is a list, and a new map is appended to it.
  ChartPart child(const std::string& group, const std::string& key, const Where& where) const;

 private:
  Node& node() const;

  std::shared_ptr<Draft> draft_;
  std::vector<std::size_t> path_;  ///< Indices from the root, which survive additions.
};

}  // namespace detail

class TransitionBuilder : detail::ChartPart {
 public:
  TransitionBuilder to(std::string state, Where where = Where::current()) const;
  TransitionBuilder when(std::string condition, Where where = Where::current()) const;
  TransitionBuilder run(Action action, Where where = Where::current()) const;
  /// Any other key of a transition: `with("cooldown", "2s")`.
  TransitionBuilder with(const std::string& key, std::string_view yaml,
                         Where where = Where::current()) const;

 private:
  friend class StateBuilder;
  explicit TransitionBuilder(ChartPart part) : ChartPart(std::move(part)) {}
};

class StateBuilder : protected detail::ChartPart {
 public:
  /// Returns the child state of that name, adding it if it is new. The first child is initial.
  StateBuilder state(const std::string& name, Where where = Where::current()) const;

  // Each of these adds a transition.
  TransitionBuilder on(std::string event, Where where = Where::current()) const;
  TransitionBuilder when(std::string condition, Where where = Where::current()) const;
  TransitionBuilder after(std::string time, Where where = Where::current()) const;

  StateBuilder enter(Action action, Where where = Where::current()) const;
  StateBuilder update(Action action, Where where = Where::current()) const;
  StateBuilder exit(Action action, Where where = Where::current()) const;
  /// Any other key of a state: `with("do", "{ wait: 2s }")`, `with("final", "true")`.
  StateBuilder with(const std::string& key, std::string_view yaml,
                    Where where = Where::current()) const;

 protected:
  explicit StateBuilder(ChartPart part) : ChartPart(std::move(part)) {}

 private:
  TransitionBuilder transition(const std::string& key, std::string value, const Where& where) const;
};

/// Copies are handles to the same chart.
class Chart : public StateBuilder {
 public:
  explicit Chart(std::string name, Where where = Where::current());

  const std::string& name() const;
  /// Registers the chart, so that a game's files can name it in place of a behaviour file.
  void add_to(Vocabulary& vocabulary) const;
};

}  // namespace statecast
