#include "content/scxml/data_model.h"

#include <algorithm>
#include <array>

#include "core/limits.h"

namespace statecast::scxml {
namespace {

/// Whether `condition` is `In('id')`, which the standard allows in every data model.
bool is_state_test(std::string_view condition) {
  return condition.starts_with("In(") && condition.ends_with(')') &&
         string_literal(condition.substr(3, condition.size() - 4));
}

/// The first expression at or below `element` whose meaning depends on the data model. A <log> is
/// never run, so it does not count.
std::optional<Node> first_expression(const XmlFile& file, Element element) {
  if (tag(element) == "log") return std::nullopt;
  for (const char* name : {"cond", "expr", "eventexpr", "delayexpr"}) {
    auto expression = file.attribute(element, name);
    if (expression && !is_state_test(expression->text)) return expression;
  }
  for (const Element child : element.children()) {
    if (auto expression = first_expression(file, child)) return expression;
  }
  return std::nullopt;
}

}  // namespace

DataModel::DataModel(const XmlFile& file) : file_(file) {
  collect(file.root());
  check_settings();
  infer_types();
}

void DataModel::check_settings() const {
  const auto language = file_.attribute(file_.root(), "datamodel");
  if (language && language->text != "ecmascript" && language->text != "null") {
    if (const auto expression = first_expression(file_, file_.root())) {
      file_.diagnostics().error(
          expression->place,
          R"(this expression is in the data model "{}", which is not supported; write the )"
          R"(chart's expressions in ECMAScript, and give it datamodel="ecmascript")",
          language->text);
    }
  }
  const auto binding = file_.attribute(file_.root(), "binding");
  // Early and late binding differ only for <data> that is inside a state and has an initial value.
  const auto is_bound_on_entry = [&](Element data) {
    return data.parent().parent() != file_.root() && file_.attribute(data, "expr");
  };
  if (binding && binding->text != "early" &&
      (binding->text != "late" || std::ranges::any_of(declarations_, is_bound_on_entry))) {
    file_.diagnostics().error(binding->place,
                              R"(binding="{}" is not supported; <assign> in <onentry> instead)",
                              binding->text);
  }
}

void DataModel::collect(Element parent) {
  for (const Element element : parent.children()) {
    collect(element);
    if (tag(element) == "assign") assignments_.push_back(element);
    const auto id = tag(element) == "data" ? file_.required(element, "id") : std::nullopt;
    if (!id) continue;
    if (types_.size() >= limits::variables) {
      file_.diagnostics().error(file_.place(file_.root()), "a chart may have at most {} <data>",
                                limits::variables);
    } else if (!types_.emplace(id->text, ValueType::Unknown).second) {
      file_.diagnostics().error(id->place, R"(another <data> already has the id "{}")", id->text);
    } else {
      declarations_.push_back(element);
      assignments_.push_back(element);
    }
  }
}

void DataModel::infer_types() {
  // Each round propagates types through at least one more assignment. If the rounds run out, the
  // compiler reports the mismatch.
  constexpr int max_rounds = 8;
  Diagnostics ignored;  // Errors are reported when the expression is translated again.
  bool changed = true;
  for (int round = 0; changed && round < max_rounds; ++round) {
    changed = false;
    for (const Element assignment : assignments_) {
      const auto name = file_.attribute(assignment, tag(assignment) == "data" ? "id" : "location");
      const auto source = file_.attribute(assignment, "expr");
      const auto variable = name ? types_.find(name->text) : types_.end();
      if (!source || variable == types_.end()) continue;
      const auto value = translate(*source, Use::Value, types_, ignored);
      if (!value || value->type <= variable->second) continue;
      variable->second = value->type;
      changed = true;
    }
  }
}

void DataModel::declare(Node& behaviour) const {
  static constexpr std::array names{"int", "int", "float", "bool", "text"};
  Node variables;
  Node initial_values;
  for (const Element data : declarations_) {
    const Node id = *file_.attribute(data, "id");
    const ValueType type = types_.at(id.text);
    Node variable = Node::scalar(names.at(static_cast<std::size_t>(type)), id.place);
    const auto source = file_.attribute(data, "expr");
    const auto value =
        source ? translate(*source, Use::Value, types_, file_.diagnostics()) : std::nullopt;
    // A text variable's initial value is written literally, and not as an expression.
    const auto literal = value ? string_literal(value->text) : std::nullopt;
    if (value && value->is_constant && literal.has_value() == (type == ValueType::Text)) {
      variable = map_with("type", variable);
      variable.set("initial", Node::scalar(literal.value_or(value->text), source->place));
    } else if (value) {
      initial_values.set(id.text, Node::scalar(value->text, source->place));
    }
    variables.set(id.text, std::move(variable));
  }
  if (variables.is_map()) behaviour.set("variables", std::move(variables));
  if (initial_values.is_map()) behaviour.set("enter", map_with("set", std::move(initial_values)));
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
  return map_with("set", std::move(values));
}

}  // namespace statecast::scxml
