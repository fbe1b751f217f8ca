// spawn.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_spawn(Arguments& arguments) {
  return [kinds = arguments.kind_choice("kind", "with"),
          at = arguments.value("at", Type::Vector, "self.position"),
          yaw = arguments.value("yaw", Type::Float, "self.yaw"),
          owner = arguments.value("owner", Type::Entity, "self")](Self& self) {
    const auto chosen =
        std::ranges::find(kinds.options, self.integer(kinds.value), &KindChoice::Option::key);
    if (chosen == kinds.options.end()) return;
    self.spawn(
        {chosen->kind, self.vector(at), self.number(yaw), self.entity(owner), chosen->variables});
  };
}

}  // namespace

void add_spawn(Vocabulary& vocabulary) {
  vocabulary.add(ActionPart{
      "spawn",
      "Makes a new entity, which starts later on this tick.",
      {{"kind", "text", "one of the game's kinds, or an expression that picks one", required},
       {"at", "expression", "a point; where this entity is unless given"},
       {"yaw", "expression", "the way to face, in degrees; as this entity does unless given"},
       {"owner", "expression", "an entity; self unless given"},
       {"with", "{value}", "first values of its variables"}},
      make_spawn});
}

}  // namespace statecast::builtins
