// What a file has written for one use of an action, an activity or a sense.
#pragma once

#include "compiler/vocabulary.h"
#include "model/game.h"

namespace statecast {

class Context;

/// Each call that meets a mistake reports it and gives a harmless value; the game is then never
/// run. `otherwise` is an expression to use if the key is absent.
class Arguments {
 public:
  /// `name` is what a file calls a sense, or empty.
  Arguments(Context& context, const Node& node, const Fields& fields, std::string name)
      : context_(context), node_(node), fields_(fields), name_(std::move(name)) {}

  const Game& game() const;
  const Kind& kind() const;
  /// What the file calls a sense.
  const std::string& name() const { return name_; }
  bool has(std::string_view key) const { return fields_.find(key) != nullptr; }
  /// What was written, for parts with a form of their own.
  const Fields& fields() const { return fields_; }
  void error(std::string_view key, std::string_view message) const;

  /// For an action to evaluate, or an activity once as it is entered. It may use random().
  Expression value(std::string_view key, const Type& type, std::string_view otherwise = "") const;
  /// For an activity to evaluate on every tick. A change in it wakes the entity.
  Expression watched(std::string_view key, const Type& type, std::string_view otherwise = "") const;
  /// A number that is known when the game loads.
  Fixed constant(std::string_view key, Fixed otherwise, Fixed low, Fixed high) const;

  /// One of the entity's variables that files may set; null after a mistake.
  const Variable* variable(std::string_view key) const;
  std::vector<KindId> kinds(std::string_view key) const;
  /// An event that this part raises or sends.
  EventId event(std::string_view key) const;
  Actions actions(std::string_view key) const;
  /// A list is a sequence. Null if the key is absent, or after a mistake.
  std::unique_ptr<const Activity> activity(std::string_view key) const;
  std::vector<std::unique_ptr<const Activity>> activities(std::string_view key) const;

  /// A word of the entity's record that outlasts the state, for `Self::word` and `Self::keep`.
  Slot remember(std::string_view what) const;
  /// For a sense: a variable that conditions read as NAME.`field`, or as NAME if `field` is empty.
  const Variable* output(std::string_view field, const Constant& initial) const;

  /// The compiler itself, for the built-in parts.
  Context& context() const { return context_; }

 private:
  Context& context_;
  const Node& node_;
  const Fields& fields_;
  std::string name_;
};

/// The `make` of an activity whose constructor takes its arguments.
template <typename Made>
std::unique_ptr<const Activity> make(Arguments& arguments) {
  return std::make_unique<const Made>(arguments);
}

}  // namespace statecast
