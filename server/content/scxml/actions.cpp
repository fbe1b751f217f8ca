#include "content/scxml/actions.h"

#include <algorithm>

#include "core/limits.h"

namespace statecast::scxml {

ActionReader::ActionReader(const XmlFile& file, const DataModel& data) : file_(file), data_(data) {
  collect_cancelled(file.root());
}

void ActionReader::collect_cancelled(Element parent) {
  for (const Element element : parent.children()) {
    if (const auto id = file_.attribute(element, "sendid")) cancelled_.insert(id->text);
    collect_cancelled(element);
  }
}

void ActionReader::read(std::span<const Element> elements, const std::string& key, Node& map,
                        std::size_t depth) const {
  std::vector<Node> actions;
  for (const Element element : elements) {
    if (auto translated = action(element, depth)) actions.push_back(std::move(*translated));
  }
  set_one_or_list(map, key, std::move(actions));
}

std::optional<Node> ActionReader::action(Element element, std::size_t depth) const {
  const std::string name{tag(element)};
  if (name == "log") return std::nullopt;
  if (name == "assign") return data_.assignment(element);
  if (name == "send") return send(element);
  if (name == "if") return branch(element, children(element), depth);
  if (name == "elseif" || name == "else") {
    file_.diagnostics().error(file_.place(element), "<{}> cannot follow <else>", name);
    return std::nullopt;
  }
  const auto argument = file_.required(element, name == "raise" ? "event" : "sendid");
  return argument ? std::optional{map_with(name, *argument)} : std::nullopt;
}

std::optional<Node> ActionReader::branch(Element head, std::span<const Element> body,
                                         std::size_t depth) const {
  if (depth >= limits::xml_depth) {
    file_.diagnostics().error(file_.place(head), "<if> and <elseif> nest at most {} deep",
                              limits::xml_depth);
    return std::nullopt;
  }
  const auto condition = file_.required(head, "cond");
  if (!condition) return std::nullopt;
  Node action = map_with("if", data_.condition(*condition));
  const auto divider =
      std::ranges::find_if(body, [](Element other) { return tag(other).starts_with("else"); });
  read({body.begin(), divider}, "then", action, depth + 1);
  if (divider == body.end()) return action;

  const std::span rest{divider + 1, body.end()};
  if (tag(*divider) == "else") {
    read(rest, "else", action, depth + 1);
  } else if (auto next = branch(*divider, rest, depth + 1)) {
    action.set("else", std::move(*next));
  }
  return action;
}

std::optional<Node> ActionReader::send(Element element) const {
  Diagnostics& diagnostics = file_.diagnostics();
  const auto type = file_.attribute(element, "type");
  if (type && type->text != "scxml" &&
      type->text != "http://www.w3.org/TR/scxml/#SCXMLEventProcessor") {
    diagnostics.error(type->place, R"(<send> of type "{}" is not supported)", type->text);
  }
  const bool is_computed = file_.attribute(element, "eventexpr").has_value();
  const auto event = is_computed ? constant(element, "event") : file_.required(element, "event");
  const auto wait = delay(element);
  const auto target = file_.attribute(element, "target");
  if (target && (target->text != "#_internal" || wait)) {
    diagnostics.error(target->place, R"(<send> to "{}"{} is not supported; leave "target" out)",
                      target->text, wait ? " with a delay" : "");
  }
  if (!event) return std::nullopt;
  if (target) return map_with("raise", *event);

  Node arguments = map_with("event", *event);
  if (wait) arguments.set("delay", *wait);
  if (const auto id = file_.attribute(element, "id")) {
    arguments.set("id", *id);
  } else if (cancelled_.contains(event->text)) {
    // A send's id defaults to its event's name, and a <cancel> uses that name for another send.
    arguments.set("id", Node::scalar("never cancelled", event->place));
  }
  return map_with("send", arguments.items.size() == 1 ? *event : arguments);
}

std::optional<Node> ActionReader::delay(Element send) const {
  auto time = constant(send, "delay");
  if (!time) return std::nullopt;
  const std::size_t digits =
      std::min(time->text.find_first_not_of("0123456789."), time->text.size());
  const std::string unit = time->text.substr(digits);
  if (digits > 0 && (unit == "ms" || unit == "s")) return time;
  file_.diagnostics().error(time->place, R"(expected a delay such as "500ms" or "1.5s", not "{}")",
                            time->text);
  return std::nullopt;
}

std::optional<Node> ActionReader::constant(Element element, const std::string& name) const {
  auto plain = file_.attribute(element, name.c_str());
  const auto computed = file_.attribute(element, (name + "expr").c_str());
  if (!computed) return plain;
  const auto literal = string_literal(computed->text);
  if (literal && !plain) return Node::scalar(*literal, computed->place.after("'"));
  file_.diagnostics().error(computed->place,
                            R"("{0}expr" is supported only as a quoted string, in place of "{0}")",
                            name);
  return std::nullopt;
}

}  // namespace statecast::scxml
