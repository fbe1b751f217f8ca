// set, trigger and reset.
#include "compiler/draft.h"
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_set(Arguments& arguments) {
  return [assignments = arguments.context().assignments(arguments.fields().entries(""),
                                                        arguments.kind())](Self& self) {
    for (const auto& [variable, value] : assignments) self.set(*variable, value);
  };
}

Action make_trigger_action(const Arguments& arguments, Word value) {
  std::vector<const Variable*> triggers;
  for (const Node& name : arguments.fields().list("")) {
    const Variable* variable = arguments.context().settable(name, arguments.kind());
    if (variable != nullptr && variable->type.base != Type::Trigger) {
      arguments.context().diagnostics().error(name.place, R"("{}" is {}, not a trigger; use "set")",
                                              name.text, describe(variable->type));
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
  vocabulary.add(ActionPart{"set",
                            "Sets variables, in the order written.",
                            {{"", "{expression}", "each variable and its new value"}},
                            make_set});
  vocabulary.add(
      ActionPart{"trigger",
                 "Fires triggers. Each stays set until a transition uses it.",
                 {{"", "[text]", "the triggers"}},
                 [](Arguments& arguments) { return make_trigger_action(arguments, 1); }});
  vocabulary.add(
      ActionPart{"reset",
                 "Clears triggers that no transition has used.",
                 {{"", "[text]", "the triggers"}},
                 [](Arguments& arguments) { return make_trigger_action(arguments, 0); }});
}

}  // namespace statecast::builtins
