// Converts SCXML's states and transitions to a behaviour's.
#include <filesystem>

#include "content/scxml/actions.h"
#include "content/scxml/scxml.h"
#include "content/text_file.h"
#include "core/limits.h"

namespace statecast::scxml {
namespace {

bool is_state(Element element) {
  const std::string_view name = tag(element);
  return name == "state" || name == "parallel" || name == "final" || name == "history";
}

/// Whether `element` is `ancestor` or inside it.
bool is_within(Element element, Element ancestor) {
  while (!element.empty() && element != ancestor) element = element.parent();
  return !element.empty();
}

/// Whether `target` can be active while `source` is. A history state stands for its parent.
bool may_be_active(Element target, Element source) {
  if (tag(target) == "history") target = target.parent();
  Element common = source;
  while (!is_within(target, common)) common = common.parent();
  return common == source || common == target || tag(common) == "parallel";
}

std::vector<Element> children_named(Element parent, std::string_view name) {
  std::vector<Element> found = children(parent);
  std::erase_if(found, [&](Element child) { return tag(child) != name; });
  return found;
}

class ChartReader {
 public:
  explicit ChartReader(const XmlFile& file) : file_(file), data_(file), actions_(file, data_) {}

  std::optional<Node> read(const std::string& default_name) {
    const Element root = file_.root();
    name_states(root);
    if (states_.size() + unnamed_.size() >= limits::states) {
      error(root, fmt::format("a behaviour may have at most {} states", limits::states));
      return std::nullopt;
    }
    generate_missing_names();
    Node behaviour = Node::map(file_.place(root));
    behaviour.set(
        "behaviour",
        file_.attribute(root, "name").value_or(Node::scalar(default_name, behaviour.place)));
    data_.declare(behaviour);
    read_contents(root, behaviour);
    return behaviour;
  }

 private:
  void name_states(Element parent) {
    for (const Element state : parent.children()) {
      if (!is_state(state)) continue;
      const auto id = file_.attribute(state, "id");
      if (id && states_.emplace(id->text, state).second) {
        names_[state] = *id;
      } else {
        unnamed_.push_back(state);
        if (id) {
          file_.diagnostics().error(id->place, R"(the id "{}" is already used at {})", id->text,
                                    to_string(file_.place(states_[id->text])));
        }
      }
      name_states(state);
    }
  }

  void generate_missing_names() {
    int number = 0;
    for (const Element state : unnamed_) {
      std::string name;
      while (name.empty() || states_.contains(name)) name = fmt::format("unnamed{}", ++number);
      names_[state] = Node::scalar(name, file_.place(state));
    }
  }

  Node read_state(Element element) const {
    Node state = Node::map(file_.place(element));
    if (tag(element) == "history") {
      state.set("history",
                file_.attribute(element, "type").value_or(Node::scalar("shallow", state.place)));
      read_default(element, state);
      return state;
    }
    if (tag(element) != "state") set_scalar(state, std::string{tag(element)}, "true");
    read_contents(element, state);
    return state;
  }

  void read_contents(Element element, Node& state) const {
    set_one_or_list(state, "initial", file_.words(element, "initial"));
    for (const Element initial : children_named(element, "initial")) {
      if (state.find("initial") != nullptr) error(initial, "this state already has an initial");
      read_default(initial, state);
    }
    read_handlers(children_named(element, "onentry"), "enter", state);
    read_handlers(children_named(element, "onexit"), "exit", state);

    Node transitions = Node::list(state.place);
    for (const Element child : children_named(element, "transition")) {
      transitions.add(read_transition(child));
    }
    set_unless_empty(state, "transitions", std::move(transitions));

    Node states = Node::map(state.place);
    for (const Element child : element.children()) {
      if (!is_state(child)) continue;
      const Node& name = names_.at(child);
      states.set(name.text, read_state(child)).key_place = name.place;
    }
    set_unless_empty(state, "states", std::move(states));
  }

  void read_handlers(std::span<const Element> handlers, const std::string& key, Node& state) const {
    std::vector<Element> content;
    for (const Element handler : handlers) {
      content.insert(content.end(), handler.begin(), handler.end());
    }
    actions_.read(content, key, state);
  }

  /// Reads the default transition of an <initial> or a <history>.
  void read_default(Element element, Node& state) const {
    const Element transition = element.first_child();
    if (transition.empty() && tag(element) == "history") return;
    if (transition != element.last_child() || !file_.attribute(transition, "target") ||
        file_.attribute(transition, "event") || file_.attribute(transition, "cond")) {
      error(element, fmt::format(R"(<{}> needs one <transition>, with a "target" and no )"
                                 R"("event" or "cond")",
                                 tag(element)));
      return;
    }
    set_one_or_list(state, "initial", file_.words(transition, "target"));
    actions_.read(children(transition), "initial_run", state);
  }

  Node read_transition(Element element) const {
    Node transition = Node::map(file_.place(element));
    std::vector<Node> events = file_.words(element, "event");
    for (Node& event : events) {
      if (event.text == ".*") event.text = "*";
    }
    const std::vector<Node> targets = file_.words(element, "target");
    set_one_or_list(transition, "to", targets);
    set_one_or_list(transition, "event", events);
    if (const auto condition = file_.attribute(element, "cond")) {
      transition.set("when", data_.condition(*condition));
    }
    if (const char* flag = reentry_flag(element, targets)) set_scalar(transition, flag, "true");
    if (targets.empty() && events.empty()) set_scalar(transition, "repeat", "true");
    actions_.read(children(element), "run", transition);
    return transition;
  }

  /// SCXML re-enters a target that is already active. Returns the flag that makes a behaviour do
  /// the same, or null if no target can be active.
  const char* reentry_flag(Element transition, std::span<const Node> names) const {
    const auto type = file_.attribute(transition, "type");
    const bool is_internal = type && type->text == "internal";
    if (type && !is_internal && type->text != "external") {
      file_.diagnostics().error(type->place, R"("type" must be "internal" or "external")");
    }
    const Element source = transition.parent();
    bool may_reenter = false;
    bool may_stay_inside = !source.find_child(is_state).empty();
    for (const Node& name : names) {
      const auto found = states_.find(name.text);
      if (found == states_.end()) continue;  // The compiler reports it.
      const Element target = found->second;
      may_reenter |= may_be_active(target, source);
      may_stay_inside &= tag(target) == "history" || is_within(target.parent(), source);
    }
    if (!may_reenter) return nullptr;
    return may_stay_inside && is_internal ? "internal" : "external";
  }

  void error(Element element, std::string_view message) const {
    file_.diagnostics().error(file_.place(element), "{}", message);
  }

  const XmlFile& file_;
  DataModel data_;
  ActionReader actions_;
  std::map<std::string, Element> states_;
  std::vector<Element> unnamed_;
  std::map<Element, Node> names_;
};

}  // namespace
}  // namespace statecast::scxml

namespace statecast {

std::optional<Node> read_scxml(std::string_view bytes, const std::string& file_name,
                               Diagnostics& diagnostics) {
  const Place place = Place::in_file(file_name);
  const auto text = decode_text(bytes, place, diagnostics);
  if (!text) return std::nullopt;
  const scxml::XmlFile file{*text, place, diagnostics};
  if (file.root().empty()) return std::nullopt;
  return scxml::ChartReader{file}.read(std::filesystem::path{file_name}.stem().string());
}

}  // namespace statecast
