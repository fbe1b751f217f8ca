// travel.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_travel(Arguments& arguments) {
  return [player = arguments.value("player", Type::Entity, "self"),
          request = arguments.travel_request()](Self& self) {
    self.travel(self.entity(player), request);
  };
}

}  // namespace

void add_travel(Vocabulary& vocabulary) {
  vocabulary.add(ActionPart{
      "travel",
      "Sends a player to another room, with its saved variables.",
      {{"to", "expression", "one of the game's levels"},
       {"room", "expression", "the room's name, as text; any that suits unless given"},
       {"parameters", "{expression}", "room parameters; as here unless given"},
       {"with", "{expression}", "join parameters, over those of the client and its token"},
       {"player", "expression", "who goes; self unless given"}},
      make_travel});
}

}  // namespace statecast::builtins
