// jump, impulse, teleport and remove.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_jump(Arguments& arguments) {
  return [height = arguments.value("height", Type::Float)](Self& self) {
    self.jump(self.number(height));
  };
}

Action make_impulse(Arguments& arguments) {
  return [velocity = arguments.value("velocity", Type::Vector)](Self& self) {
    self.push(self.vector(velocity));
  };
}

Action make_teleport(Arguments& arguments) {
  return [to = arguments.value("to", Type::Vector),
          yaw = arguments.value("yaw", Type::Float, "self.yaw")](Self& self) {
    const Vec3 position = self.vector(to);
    self.teleport(position, self.number(yaw));
  };
}

Action make_remove(Arguments& arguments) {
  return [who = arguments.value("entity", Type::Entity, "self"),
          after = arguments.value("after", Type::Float, "0")](Self& self) {
    const EntityId entity = self.entity(who);
    self.remove(entity, self.game().settings.ticks(self.number(after)));
  };
}

}  // namespace

void add_entity_actions(Vocabulary& vocabulary) {
  const Key yaw{"yaw", "expression",
                "the way to face, in degrees; as this entity does unless given"};
  vocabulary.add(predicted(ActionPart{"jump",
                                      "Leaves the ground. In the air it does nothing.",
                                      {{"height", "expression", "metres at the peak", required}},
                                      make_jump}));
  vocabulary.add(predicted(
      ActionPart{"impulse",
                 "Knocks this entity, whatever steers it. Friction and gravity wear that off.",
                 {{"velocity", "expression", "a vector, in metres per second", required}},
                 make_impulse}));
  vocabulary.add(predicted(ActionPart{"teleport",
                                      "Puts this entity somewhere else, without travelling there.",
                                      {{"to", "expression", "a point", required}, yaw},
                                      make_teleport}));
  vocabulary.add(ActionPart{"remove",
                            "Takes an entity out of the world at the end of a tick.",
                            {{"entity", "expression", "which one; self unless given"},
                             {"after", "expression", "how long from now"}},
                            make_remove});
}

}  // namespace statecast::builtins
