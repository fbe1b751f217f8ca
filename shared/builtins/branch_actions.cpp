// if and choose.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

constexpr auto option_keys = std::to_array<Key>({
    {"weight", "expression", "how likely it is beside the others; 1 unless given"},
    {"run", "[action]", "its actions"},
});

Action make_if(Arguments& arguments) {
  return [condition = arguments.value("if", Type::Bool), yes = arguments.actions("then"),
          no = arguments.actions("else")](Self& self) { (self.holds(condition) ? yes : no)(self); };
}

Action make_choose(Arguments& arguments) {
  struct Option {
    Expression weight;
    Actions run;
  };
  std::vector<Option> options;
  for (const auto& option : arguments.items(""))
    options.push_back({option->value("weight", Type::Float, "1"), option->actions("run")});
  if (options.empty()) arguments.error("", "expected a list of options here");
  return [options = std::move(options)](Self& self) {
    const auto weight = [&](std::size_t i) { return self.number(options[i].weight); };
    options[self.random().weighted(options.size(), weight)].run(self);
  };
}

}  // namespace

void add_branch_actions(Vocabulary& vocabulary) {
  vocabulary.add(predicted(reversible({"if",
                                       "Runs one list of actions or another.",
                                       {{"if", "expression", "a condition", required},
                                        {"then", "[action]", "actions for when it holds"},
                                        {"else", "[action]", "actions for when it does not"}},
                                       make_if})));
  vocabulary.add(Form{"option", "an option", option_keys});
  vocabulary.add(reversible({"choose",
                             "Runs one of several lists of actions, drawn at random.",
                             {{"", "[option]", "the options"}},
                             make_choose}));
}

}  // namespace statecast::builtins
