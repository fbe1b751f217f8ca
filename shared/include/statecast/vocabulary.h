// The actions, activities and senses that game files can name.
#pragma once

#include "statecast/arguments.h"
#include "statecast/keys.h"

namespace statecast {

struct Node;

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
  /// Whether a predicting client runs it. Clients have only the built-in parts.
  bool is_predicted = false;
  /// Of a built-in activity: it moves its entity, whose kind therefore needs a navmesh.
  bool moves = false;
  /// Of a built-in action: it only changes variables, so an exchange can undo it.
  bool is_reversible = false;
};

using ActionPart = Part<Action>;
using ActivityPart = Part<std::unique_ptr<const Activity>>;
using SensePart = Part<Sense>;

/// What `Chart::add_to` adds. Files name it where they would name a behaviour file.
struct BehaviourPart {
  std::string name;
  std::shared_ptr<const Node> document;
};

class Vocabulary {
 public:
  /// The built-in parts.
  static Vocabulary standard();

  /// These throw std::invalid_argument if another extension has the name. A built-in part gives
  /// way.
  void add(ActionPart part);
  void add(ActivityPart part);
  void add(SensePart part);
  void add(BehaviourPart part);
  /// What a part's keys may hold. A form's keys must outlive the vocabulary.
  void add(const Form& form) { forms_.push_back(form); }
  void add(Choices choices) { choices_.push_back(std::move(choices)); }

  const std::vector<ActionPart>& actions() const { return actions_; }
  const std::vector<ActivityPart>& activities() const { return activities_; }
  const std::vector<SensePart>& senses() const { return senses_; }
  const std::vector<Form>& forms() const { return forms_; }
  const std::vector<Choices>& choices() const { return choices_; }
  /// Null if there is none of that name.
  const Node* behaviour(std::string_view name) const;

  /// Whether it has a part, named as a recording lists it: "action shout".
  bool has(std::string_view extension) const;

 private:
  void make_room_for(const std::string& name);

  std::vector<ActionPart> actions_;
  std::vector<ActivityPart> activities_;
  std::vector<SensePart> senses_;
  std::vector<BehaviourPart> behaviours_;
  std::vector<Form> forms_;
  std::vector<Choices> choices_;
};

}  // namespace statecast
