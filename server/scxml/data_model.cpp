#include "scxml/data_model.h"

#include <array>

#include "core/limits.h"

namespace statecast::scxml {

Node keyed(std::string key, Node value) {
  Node map = Node::map(value.place);
  map.set(std::move(key), std::move(value));
  return map;
}

DataModel::DataModel(const XmlFile& file) : file_(file) {
  const auto language = file.attribute(file.root(), "datamodel");
  if (language && language->text != "ecmascript" && language->text != "null") {
    file.diagnostics().error(language->place,
                             R"(the data model "{}" is not supported; "ecmascript" and "null" are)",
                             language->text);
  }
  const auto binding = file.attribute(file.root(), "binding");
  if (binding && binding->text != "early") {
    file.diagnostics().error(binding->place,
                             R"(binding="{}" is not supported; <assign> in <onentry> instead)",
                             binding->text);
  }
  collect(file.root());
  infer_types();
}

void DataModel::collect(Element parent) {
  for (const Element element : parent.children()) {
    collect(element);
    if (tag(element) == "assign") writers_.push_back(element);
    const auto id = tag(element) == "data" ? file_.required(element, "id") : std::nullopt;
    if (!id) continue;
    if (types_.size() >= limits::variables) {
      file_.diagnostics().error(file_.place(file_.root()), "a chart may have at most {} <data>",
                                limits::variables);
    } else if (!types_.emplace(id->text, ValueType::Unknown).second) {
      file_.diagnostics().error(id->place, R"(another <data> already has the id "{}")", id->text);
    } else {
      declarations_.push_back(element);
      writers_.push_back(element);
    }
  }
}

void DataModel::infer_types() {
  // Each round carries types at least one assignment further. Where these are too few, the
  // compiler reports the mismatch.
  constexpr int most_rounds = 8;
  Diagnostics later;  // Each is reported when its expression is read for good.
  bool changed = true;
  for (int round = 0; changed && round < most_rounds; ++round) {
    changed = false;
    for (const Element writer : writers_) {
      const auto name = file_.attribute(writer, tag(writer) == "data" ? "id" : "location");
      const auto source = file_.attribute(writer, "expr");
      const auto variable = name ? types_.find(name->text) : types_.end();
      if (!source || variable == types_.end()) continue;
      const auto value = translate(*source, Use::Value, types_, later);
      if (!value || value->type <= variable->second) continue;
      variable->second = value->type;
      changed = true;
    }
  }
}

void DataModel::declare(Node& behaviour) const {
  static constexpr std::array names{"int", "int", "float", "bool", "text"};
  Node variables;
  Node first_values;
  for (const Element data : declarations_) {
    const Node id = *file_.attribute(data, "id");
    const ValueType type = types_.at(id.text);
    Node variable = Node::scalar(names.at(static_cast<std::size_t>(type)), id.place);
    const auto source = file_.attribute(data, "expr");
    const auto value =
        source ? translate(*source, Use::Value, types_, file_.diagnostics()) : std::nullopt;
    // The first value of a text is written as it is, and not as an expression.
    const auto literal = value ? string_literal(value->text) : std::nullopt;
    if (value && value->is_constant && literal.has_value() == (type == ValueType::Text)) {
      variable = keyed("type", variable);
      variable.set("initial", Node::scalar(literal.value_or(value->text), source->place));
    } else if (value) {
      first_values.set(id.text, Node::scalar(value->text, source->place));
    }
    variables.set(id.text, std::move(variable));
  }
  if (variables.is_map()) behaviour.set("variables", std::move(variables));
  if (first_values.is_map()) behaviour.set("enter", keyed("set", std::move(first_values)));
}

Node DataModel::condition(const Node& source) const {
  const auto value = translate(source, Use::Condition, types_, file_.diagnostics());
  return Node::scalar(value ? value->text : "false", source.place);
}

Node DataModel::assignment(Element assign) const {
  const auto location = file_.required(assign, "location");
  const auto source = file_.required(assign, "expr");
  Node values = Node::map(file_.place(assign));
  const auto value =
      source ? translate(*source, Use::Value, types_, file_.diagnostics()) : std::nullopt;
  if (location && value) {
    values.set(location->text, Node::scalar(value->text, source->place)).key_place =
        location->place;
  }
  return keyed("set", std::move(values));
}

}  // namespace statecast::scxml
