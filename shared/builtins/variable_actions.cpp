// set, trigger and reset.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_set(Arguments& arguments) {
  return [assignments = arguments.assignments("", arguments.own_kind())](Self& self) {
    for (const auto& [variable, value] : assignments) self.set(*variable, value);
  };
}

Action make_trigger_action(const Arguments& arguments, Word value) {
  std::vector<const Variable*> triggers;
  for (const auto& item : arguments.items("")) {
    const Variable* variable = item->variable("");
    if (variable != nullptr && !type_of(*variable).is_trigger()) {
      item->error("", '"' + item->text("") + R"(" is not a trigger; use "set")");
    }
    triggers.push_back(variable);
  }
  if (triggers.empty()) arguments.error("", "expected the name of a trigger here");
  return [triggers, value](Self& self) {
    for (const Variable* trigger : triggers) self.set(*trigger, value);
  };
}

}  // namespace

void add_variable_actions(Vocabulary& vocabulary) {
  vocabulary.add(
      predicted(reversible({"set",
                            "Sets variables, in the order written.",
                            {{"", "{value}", "each variable, or part of one, and its new value"}},
                            make_set})));
  vocabulary.add(predicted(
      ActionPart{"trigger",
                 "Fires triggers. Each stays set until a transition uses it.",
                 {{"", "[text]", "the triggers"}},
                 [](Arguments& arguments) { return make_trigger_action(arguments, 1); }}));
  vocabulary.add(predicted(
      ActionPart{"reset",
                 "Clears triggers that no transition has used.",
                 {{"", "[text]", "the triggers"}},
                 [](Arguments& arguments) { return make_trigger_action(arguments, 0); }}));
}

}  // namespace statecast::builtins
