// Converts each part of a Unity controller to its part of an animator's document. Any call may
// throw ContentError.
#pragma once

#include <span>

#include "content/assets/animator_document.h"
#include "content/assets/importers.h"
#include "content/unity/project.h"

namespace statecast::assets {

// parameters.cpp
class UnityParameters {
 public:
  UnityParameters(const UnityObject& controller, Diagnostics& diagnostics);

  const Node& declarations() const { return declarations_; }
  /// A transition's conditions as one expression, which is empty if there are no conditions. Warns
  /// and returns nothing if the conditions can never be true.
  std::optional<std::string> condition(const UnityObject& transition) const;
  /// The float parameter `name`, as a blend tree writes it. Warns and returns "0" if there is none.
  std::string blend_operand(const UnityValue& name) const;
  /// As `blend_operand`, but quoted for use in an expression.
  std::string expression_operand(const UnityValue& name) const;

 private:
  struct Parameter {
    std::string name;
    std::string_view type;
  };

  const Parameter* find_float(const UnityValue& name) const;

  Diagnostics& diagnostics_;
  Node declarations_;
  std::map<std::string, Parameter> parameters_;  ///< By Unity's name.
};

// clips.cpp
class UnityClips {
 public:
  UnityClips(UnityProject& project, const Place& place)
      : project_(project), table_(Node::map(place)) {}

  /// Adds an override controller's replacement clips. Add the innermost controller first.
  void add_overrides(const UnityObject& controller);
  /// Adds the clip that plays for `original` to the table, and returns its name. A clip that the
  /// project lacks is named after `user`, the state that plays it.
  std::string use(const UnityId& original, const std::string& user, const Place& used_at);
  const Node& table() const { return table_; }
  /// The clips in use that have a curve for the animator's parameter of that name.
  std::span<const std::string> with_curve(const std::string& parameter) const;

 private:
  struct ClipInfo {
    std::string name;  ///< Empty if the clip is not there.
    std::set<std::string> curves;
  };

  // These fill in `entry`.
  ClipInfo read_clip(const UnityId& id, Node& entry);
  ClipInfo read_model_clip(const UnityId& id, const std::filesystem::path& model, Node& entry);

  UnityProject& project_;
  Node table_;
  UniqueNames names_;
  std::map<UnityId, std::string> used_;
  std::map<std::string, std::vector<std::string>> clips_by_curve_;
  std::vector<std::map<UnityId, UnityId>> overrides_;
};

struct UnityImport {
  UnityProject& project;
  Diagnostics& diagnostics;
  UnityParameters parameters;
  UnityClips clips;
  std::size_t motions = 0;

  struct Script {
    Place place;
    std::vector<std::string> users;
  };
  std::map<std::string, Script> scripts;  ///< By name.

  /// Records that the StateMachineBehaviours in `list`, a field of `owner`, are attached to `user`.
  void record_scripts(const UnityObject& owner, const UnityValue& list, const std::string& user);
};

// motions.cpp
/// Writes the motion that `reference` names to `into`, as "clip", "blend" or "empty". `state` is
/// the name of the state that plays the motion.
void write_motion(UnityImport& import, const UnityObject& owner, const UnityValue& reference,
                  const std::string& state, Node& into);

// layer.cpp
/// Adds the states and transitions under `root` to `layer`. Returns each state's path.
std::map<UnityId, std::string> write_layer_states(UnityImport& import, const UnityObject& root,
                                                  Node& layer);

}  // namespace statecast::assets
