// exchange and require.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_exchange(Arguments& arguments) {
  return
      [changes = arguments.reversible_actions("do"), yes = arguments.actions("then"),
       no = arguments.actions("else")](Self& self) { (self.exchange(changes) ? yes : no)(self); };
}

Action make_require(Arguments& arguments) {
  if (!arguments.is_in_exchange())
    arguments.error("", R"("require" goes in an exchange's "do"; elsewhere, use "if")");
  return [condition = arguments.value("", Type::Bool)](Self& self) { self.require(condition); };
}

}  // namespace

void add_exchange(Vocabulary& vocabulary) {
  vocabulary.add(ActionPart{"exchange",
                            "Changes the variables of several entities, wholly or not at all.",
                            {{"do", "[action]", "the changes", required},
                             {"then", "[action]", "actions for when they were all made"},
                             {"else", "[action]", "actions for when none was"}},
                            make_exchange});
  vocabulary.add(reversible({"require",
                             "Has its exchange fail, unless a condition holds.",
                             {{"", "expression", "the condition"}},
                             make_require}));
}

}  // namespace statecast::builtins
