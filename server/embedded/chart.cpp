#include "statecast/chart.h"

#include <fmt/format.h>

#include <stdexcept>

#include "content/yaml/yaml.h"

namespace statecast {
namespace {

Place place_of(const std::source_location& where) {
  return {std::make_shared<const std::string>(where.file_name()), static_cast<int>(where.line()),
          1};
}

/// Returns the item of `map` under `key`. If there is none, `blank` is added first.
Node& item_of(Node& map, const std::string& key, Node blank) {
  if (Node* item = map.find(key)) return *item;
  const Place place = blank.place;
  Node& item = map.set(key, std::move(blank));
  item.key_place = place;
  return item;
}

Node& list_of(Node& map, const std::string& key, const Place& place) {
  Node& item = item_of(map, key, Node::list(place));
  if (!item.is_list())
    item = {.shape = Node::Shape::List,
            .items = {item},
            .place = place,
            .key = key,
            .key_place = place};
  return item;
}

std::string name_of_code(const Node& document, std::size_t index) {
  return fmt::format("{}.code{}", document.find("behaviour")->text, index + 1);
}

}  // namespace

namespace detail {

struct ChartPart::Draft {
  Node document;
  std::vector<Action> code;
};

ChartPart ChartPart::root(const Where& where) {
  return {std::make_shared<Draft>(Draft{Node::map(place_of(where))}), {}};
}

Node& ChartPart::node() const {
  Node* at = &draft_->document;
  for (const std::size_t index : path_) at = &at->items.at(index);
  return *at;
}

void ChartPart::put(const std::string& key, Node value, const Where& where) const {
  node().set(key, std::move(value)).move_to(place_of(where));
}

void ChartPart::put_yaml(const std::string& key, std::string_view yaml, const Where& where) const {
  Diagnostics diagnostics;
  auto value = read_yaml(yaml, key, diagnostics);
  if (!diagnostics.ok()) {
    throw std::invalid_argument{
        to_string(Diagnostic{place_of(where), diagnostics.errors().front().message})};
  }
  put(key, std::move(*value), where);
}

void ChartPart::add_code(const std::string& list, Action action, const Where& where) const {
  const Place place = place_of(where);
  list_of(node(), list, place)
      .add(Node::scalar(name_of_code(draft_->document, draft_->code.size()), place));
  draft_->code.push_back(std::move(action));
}

ChartPart ChartPart::child(const std::string& group, const std::string& key,
                           const Where& where) const {
  const Place place = place_of(where);
  Node& parent = node();
  Node& items =
      key.empty() ? list_of(parent, group, place) : item_of(parent, group, Node::map(place));
  const Node& item =
      key.empty() ? items.add(Node::map(place)) : item_of(items, key, Node::map(place));
  std::vector<std::size_t> path = path_;
  path.push_back(&items - parent.items.data());
  path.push_back(&item - items.items.data());
  return {draft_, std::move(path)};
}

}  // namespace detail

TransitionBuilder TransitionBuilder::to(std::string state, Where where) const {
  put("to", Node::scalar(std::move(state)), where);
  return *this;
}

TransitionBuilder TransitionBuilder::when(std::string condition, Where where) const {
  put("when", Node::scalar(std::move(condition)), where);
  return *this;
}

TransitionBuilder TransitionBuilder::run(Action action, Where where) const {
  add_code("run", std::move(action), where);
  return *this;
}

TransitionBuilder TransitionBuilder::with(const std::string& key, std::string_view yaml,
                                          Where where) const {
  put_yaml(key, yaml, where);
  return *this;
}

StateBuilder StateBuilder::state(const std::string& name, Where where) const {
  if (name.empty())
    throw std::invalid_argument{to_string(Diagnostic{place_of(where), "a state needs a name"})};
  return StateBuilder{child("states", name, where)};
}

TransitionBuilder StateBuilder::on(std::string event, Where where) const {
  return transition("event", std::move(event), where);
}

TransitionBuilder StateBuilder::when(std::string condition, Where where) const {
  return transition("when", std::move(condition), where);
}

TransitionBuilder StateBuilder::after(std::string time, Where where) const {
  return transition("after", std::move(time), where);
}

StateBuilder StateBuilder::enter(Action action, Where where) const {
  add_code("enter", std::move(action), where);
  return *this;
}

StateBuilder StateBuilder::update(Action action, Where where) const {
  add_code("update", std::move(action), where);
  return *this;
}

StateBuilder StateBuilder::exit(Action action, Where where) const {
  add_code("exit", std::move(action), where);
  return *this;
}

StateBuilder StateBuilder::with(const std::string& key, std::string_view yaml, Where where) const {
  put_yaml(key, yaml, where);
  return *this;
}

TransitionBuilder StateBuilder::transition(const std::string& key, std::string value,
                                           const Where& where) const {
  const TransitionBuilder added{child("transitions", "", where)};
  added.put(key, Node::scalar(std::move(value)), where);
  return added;
}

Chart::Chart(std::string name, Where where) : StateBuilder(root(where)) {
  put("behaviour", Node::scalar(std::move(name)), where);
}

const std::string& Chart::name() const { return draft().document.find("behaviour")->text; }

void Chart::add_to(Vocabulary& vocabulary) const {
  vocabulary.add(BehaviourPart{name(), std::make_shared<const Node>(draft().document)});
  for (std::size_t i = 0; i < draft().code.size(); ++i) {
    // A recording lists the whole chart as a required extension, not each C++ action in it.
    vocabulary.add(ActionPart{.name = name_of_code(draft().document, i),
                              .help = "C++ of a behaviour that is built in code.",
                              .make = [action = draft().code[i]](Arguments&) { return action; },
                              .is_extension = false});
  }
}

}  // namespace statecast
