// The actions, activities and senses that game files can name.
#pragma once

#include "model/parts.h"
#include "document/fields.h"

namespace statecast {

class Arguments;

template <typename Made>
struct Part {
  std::string name;
  std::string help;
  /// A file may write the first key's value in place of the whole map: `face: target`. A lone key
  /// with an empty name takes whatever is written.
  std::vector<Key> keys;
  /// Called for each use in a file, as the game loads.
  std::function<Made(Arguments&)> make;
  bool is_extension = true;
};

using ActionPart = Part<Action>;
using ActivityPart = Part<std::unique_ptr<const Activity>>;
using SensePart = Part<Sense>;

/// A behaviour built in code. Files name it where they would name a behaviour file.
struct BehaviourPart {
  std::string name;
  Node document;
};

class Vocabulary {
 public:
  /// The built-in parts.
  static Vocabulary standard();

  /// These throw std::invalid_argument if the name is taken.
  void add(ActionPart part);
  void add(ActivityPart part);
  void add(SensePart part);
  void add(BehaviourPart part);

  const std::vector<ActionPart>& actions() const { return actions_; }
  const std::vector<ActivityPart>& activities() const { return activities_; }
  const std::vector<SensePart>& senses() const { return senses_; }
  /// Null if there is none of that name.
  const Node* behaviour(std::string_view name) const;

  /// Whether it has an extension as `Game::extensions` names one: "action shout".
  bool has(std::string_view extension) const;

 private:
  void claim(const std::string& name) const;

  std::vector<ActionPart> actions_;
  std::vector<ActivityPart> activities_;
  std::vector<SensePart> senses_;
  std::vector<BehaviourPart> behaviours_;
};

}  // namespace statecast
