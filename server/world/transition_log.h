// A tick's transitions as text, which stays valid after the world and its game are gone.
#pragma once

#include "world/world.h"

namespace statecast {

/// As `show_value`, but cut short, since a list may have thousands of elements.
std::string show_briefly(const Type& type, std::span<const Word> words);

/// Of an entity that exists, or that the last tick has removed. Otherwise null.
const Kind* kind_of(const World& world, EntityId id);

struct EventReport {
  std::string name;
  EntityId sender;
  std::string sender_kind;  ///< Empty if there is no sender, or it has gone.
  std::vector<TransitionReport::Reading> values;
};

EventReport report_event(const World& world, const Event& event);

struct WriteReport {
  std::string variable;
  std::string from;
  std::string to;
};

std::vector<WriteReport> report_writes(const Changes::Decision& decision);

/// The paths of the leaves that the last tick's entries from `first` to `end` led an entity to.
std::vector<std::string> leaves_entered(const World& world, EntityId entity, KindId kind,
                                        std::size_t first, std::size_t end);

struct TakenTransition {
  Tick tick;
  EntityId entity;
  std::string kind;
  std::string from;                  ///< The path of the state that has the transition.
  std::vector<std::string> to;       ///< The paths of its targets.
  std::vector<std::string> entered;  ///< The paths of the leaves that its microstep entered.
  std::optional<EventReport> event;
  std::string label;
  std::string place;
  std::vector<TransitionReport::Reading> readings;
  std::vector<WriteReport> writes;  ///< Of its microstep.
};

/// The last tick's transitions of the entities that the world explains, in order.
std::vector<TakenTransition> transitions_taken(const World& world);

/// "Chase -> Attack, when distance <= reach [distance = 1.9, reach = 2] (guard.yaml:48:13)"
std::string to_string(const TakenTransition& taken);

/// The active leaves, with commas between.
std::string leaves_of(const EntityView& self);

}  // namespace statecast
