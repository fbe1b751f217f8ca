// append, erase, clear, shuffle, sort and for.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

ActionPart edit_part(std::string name, std::string help, std::vector<Key> keys, Edit edit) {
  const auto make = [key = keys.front().name, edit](Arguments& arguments) -> Action {
    return [change = arguments.edit(key, edit)](Self& self) {
      self.set(*change.variable, change.value);
    };
  };
  return reversible({std::move(name), std::move(help), std::move(keys), make});
}

Action make_for(Arguments& arguments) {
  Actions body;
  const Expression loop = arguments.loop("for", [&] { body = arguments.actions("do"); });
  return [loop, body = std::move(body)](Self& self) { self.run_loop(loop, body); };
}

}  // namespace

void add_collection_actions(Vocabulary& vocabulary) {
  vocabulary.add(
      predicted(edit_part("append", "Adds an element to a list, unless the list is full.",
                          {{"to", "text", "the list", required},
                           {"value", "value", "the element", required},
                           {"at", "expression", "its index; the end unless given"}},
                          Edit::Insert)));
  vocabulary.add(predicted(
      edit_part("erase", "Takes elements out of a list or a map.",
                {{"", "text", R"(one, as in "bag[0]", or several, as in "x in bag where x == 0")"}},
                Edit::Erase)));
  vocabulary.add(predicted(
      edit_part("clear", "Empties a list or a map.", {{"", "text", "which"}}, Edit::Clear)));
  vocabulary.add(
      predicted(edit_part("sort", "Puts a list in rising order. Equal elements keep theirs.",
                          {{"", "text", R"(as in "x in bag by x.count")"}}, Edit::Sort)));
  vocabulary.add(predicted(edit_part("shuffle", "Puts a list in a random order.",
                                     {{"", "text", "the list"}}, Edit::Shuffle)));
  vocabulary.add(predicted(reversible(
      {"for",
       "Runs actions for each element of a list, a map or a table.",
       {{"for", "text", R"x(as in "x in bag where x > 0", or "i in range(5)")x", required},
        {"do", "[action]", "the actions", required}},
       make_for})));
}

}  // namespace statecast::builtins
