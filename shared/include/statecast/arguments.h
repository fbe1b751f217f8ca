// What a file has written for one use of an action, an activity or a sense.
#pragma once

#include "statecast/parts.h"
#include "statecast/type.h"

namespace statecast {

/// What a bool from `Arguments::animator_flag` says.
enum class AnimatorFlag : std::uint8_t {
  Playing,   ///< The state that the key names is playing.
  Finished,  ///< That state has played to its end.
  Fading,    ///< The layer that the key names is in a cross-fade.
};

/// A kind that may be chosen as the game runs.
struct KindChoice {
  struct Option {
    Word key = 0;
    KindId kind{};
    std::vector<Assignment> variables;
  };

  Expression value;
  std::vector<Option> options;
};

/// A change to a list or a map, and what the file writes for it.
enum class Edit : std::uint8_t {
  Insert,   ///< A list, with "value" and perhaps "at" beside it.
  Erase,    ///< `bag[3]`, or `x in bag where ...`.
  Clear,    ///< A list or a map.
  Shuffle,  ///< A list.
  Sort,     ///< `x in bag by ...`.
};

/// A call that meets a mistake reports it and gives a harmless value or null; the game is then
/// never run. `otherwise` is used if the key is absent.
class Arguments {
 public:
  virtual ~Arguments() = default;

  virtual const GameDescription& game() const = 0;
  /// The kind whose behaviour uses the part.
  virtual KindId own_kind() const = 0;
  virtual const BodyShape& own_shape() const = 0;
  /// Whether this use is written inside a use of the named part.
  virtual bool is_inside(std::string_view part) const = 0;
  virtual bool has(std::string_view key) const = 0;
  virtual void error(std::string_view key, std::string_view message) const = 0;
  virtual void warning(std::string_view key, std::string_view message) const = 0;

  // Values that are known at load.
  virtual std::string text(std::string_view key) const = 0;
  virtual bool flag(std::string_view key, bool otherwise = false) const = 0;
  virtual Fixed constant(std::string_view key, Fixed otherwise, Fixed low, Fixed high) const = 0;
  virtual Word integer(std::string_view key, Word otherwise, Word low, Word high) const = 0;
  virtual Vec3 box_size(std::string_view key) const = 0;
  /// An index into the Choices that the key holds.
  virtual std::optional<std::size_t> choice(std::string_view key) const = 0;
  /// The items of a list. Each has the keys of the Form that the list holds, or else the key "".
  virtual std::vector<std::unique_ptr<const Arguments>> items(std::string_view key) const = 0;

  // Expressions.
  /// For an action to evaluate, or an activity once as it is entered. It may use random().
  virtual Expression value(std::string_view key, const Type& type,
                           std::string_view otherwise = "") const = 0;
  /// For an activity to evaluate on every tick. A change in it wakes the entity.
  virtual Expression watched(std::string_view key, const Type& type,
                             std::string_view otherwise = "") const = 0;
  /// A bool that may not use random(), so that it can be tested any number of times.
  virtual Expression condition(std::string_view key) const = 0;
  /// Gives the `Name::key` of one of the level's routes.
  virtual Expression route(std::string_view key) const = 0;
  /// A map from the variables of `kind` to their new values.
  virtual std::vector<Assignment> assignments(std::string_view key, KindId kind) const = 0;
  /// The expressions and actions that `read` asks for may use the name `other`.
  virtual void with_other(FunctionRef<void()> read) const = 0;
  /// For `Self::set`. Its variable is null after an error.
  virtual Assignment edit(std::string_view key, Edit edit) const = 0;
  /// `x in bag where ...`, for `Self::run_loop`. What `read` asks for may use the loop's names.
  virtual Expression loop(std::string_view key, FunctionRef<void()> read) const = 0;

  // Variables and kinds.
  /// One of the entity's variables that files may set.
  virtual const Variable* variable(std::string_view key) const = 0;
  /// A word of the entity's record that outlasts the state, for `Self::word` and `Self::keep`.
  virtual Slot remember(std::string_view what) const = 0;
  virtual std::optional<KindId> kind(std::string_view key) const = 0;
  virtual std::vector<KindId> kinds(std::string_view key) const = 0;
  /// Gives the `Name::key` of a kind. Each kind that it may give comes with the map under
  /// `assignments_key`, as far as that kind has those variables.
  virtual KindChoice kind_choice(std::string_view key, std::string_view assignments_key) const = 0;
  /// Every kind but the room's.
  virtual KindSet all_kinds() const = 0;
  /// Has worlds keep the recent past of these kinds, which `Rewind::On` needs.
  virtual void allow_rewind(const KindSet& kinds) const = 0;
  /// Reports an error at the key unless the entity has a team.
  virtual void require_team(std::string_view key) const = 0;

  // Events.
  /// An event that the part raises or sends.
  virtual EventId event(std::string_view key) const = 0;
  /// An event that the part emits.
  virtual EventId emitted_event(std::string_view key, Audience to) const = 0;
  /// The event, with the values of the map under the key.
  virtual EventTemplate payload(std::string_view key, EventId event) const = 0;
  /// A name under which the part sends events, or cancels them. `check` matches the two.
  virtual Word send_tag(std::string_view key) const = 0;
  virtual Word cancel_tag(std::string_view key) const = 0;
  /// From the keys "to", "room", "parameters" and "with".
  virtual TravelRequest travel_request() const = 0;

  // Other parts.
  virtual Actions actions(std::string_view key) const = 0;
  /// For `Self::exchange`. They may change other entities, and may do nothing that cannot be
  /// undone.
  virtual Actions reversible_actions(std::string_view key) const = 0;
  /// Whether this use is among such actions.
  virtual bool is_in_exchange() const = 0;
  /// A list is a sequence. Null if the key is absent.
  virtual std::unique_ptr<const Activity> activity(std::string_view key) const = 0;
  virtual std::vector<std::unique_ptr<const Activity>> activities(std::string_view key) const = 0;

  // The animator.
  virtual std::optional<AnimatorStateId> animator_state(std::string_view key) const = 0;
  /// The animator writes it only on ticks that the entity is awake.
  virtual const Variable* animator_flag(std::string_view key, AnimatorFlag flag) const = 0;

  // For a sense, which its file calls NAME.
  /// A variable that conditions read as NAME.`field`, or as NAME if `field` is empty.
  virtual const Variable* output(std::string_view field, const Constant& initial) const = 0;
  /// The event NAME.`field`, which a behaviour need not listen for.
  virtual EventId output_event(std::string_view field) const = 0;
  /// For the workbench to draw. `field_of_view` is in degrees from edge to edge.
  virtual void show_view_cone(Fixed range, Fixed field_of_view) const = 0;
  /// For the workbench to show why the sense does or does not notice something.
  virtual void explain_with(const SenseExplainer& explainer) const = 0;
};

/// The `make` of an activity whose constructor takes its arguments.
template <typename Made>
std::unique_ptr<const Activity> make(Arguments& arguments) {
  return std::make_unique<const Made>(arguments);
}

}  // namespace statecast
