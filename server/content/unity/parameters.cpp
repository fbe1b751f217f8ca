// Imports a controller's parameters, and converts its conditions to expressions.
#include <algorithm>
#include <utility>

#include "content/unity/import.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

constexpr Word largest_value = 1'000'000'000'000;

enum class ConditionMode : std::int64_t {
  If = 1,
  IfNot = 2,
  Greater = 3,
  Less = 4,
  Equals = 6,
  NotEqual = 7
};

std::string_view type_of(const UnityValue& type) {
  switch (type.integer()) {
    case 1: return "float";
    case 3: return "int";
    case 4: return "bool";
    case 9: return "trigger";
    default:
      fail(type.place(), "a parameter's m_Type should be 1, 3, 4 or 9, but is {}", type.integer());
  }
}

std::string initial_value(const UnityValue& parameter, std::string_view type) {
  if (type == "float")
    return to_string(parameter["m_DefaultFloat"].number(-largest_value, largest_value));
  if (type == "int") return std::to_string(parameter["m_DefaultInt"].integer());
  return parameter["m_DefaultBool"].flag() ? "true" : "0";
}

/// A variable's name as an expression must spell it.
std::string as_variable(std::string name) {
  if (name == "true" || name == "false" || name == "nobody" || name.starts_with("input.")) {
    name.insert(0, "self.");
  }
  return quote_name(name);
}

std::string comparison(const UnityValue& condition, const std::string& name, bool is_boolean) {
  const auto mode = ConditionMode{condition["m_ConditionMode"].integer()};
  if (mode == ConditionMode::If) return is_boolean ? name : name + " != 0";
  if (mode == ConditionMode::IfNot) return is_boolean ? "not " + name : name + " == 0";

  const UnityValue written = condition["m_EventTreshold"];
  const Fixed threshold = written.number(-largest_value, largest_value);
  // Unity's users write "less than 1e-9" for "at most 0", and Fixed would round 1e-9 to 0.
  const std::string digits = written.text();
  const bool is_tiny =
      threshold == Fixed{} && digits.find_first_of("123456789") < digits.find_first_of("eE");
  const bool negative = digits.starts_with('-');
  std::string_view op;
  switch (mode) {
    case ConditionMode::Greater: op = is_tiny && negative ? ">=" : ">"; break;
    case ConditionMode::Less: op = is_tiny && !negative ? "<=" : "<"; break;
    case ConditionMode::Equals: op = "=="; break;
    case ConditionMode::NotEqual: op = "!="; break;
    default: return {};
  }
  return fmt::format("{} {} {}", is_boolean ? "if(" + name + ", 1, 0)" : name, op,
                     to_string(threshold));
}

/// The names of the variables that hold the layers' weights, which no parameter may take.
UniqueNames layer_weights(const UnityObject& controller) {
  UniqueNames layers;
  UniqueNames weights;
  bool is_first = true;
  for (const UnityValue& layer : controller["m_AnimatorLayers"].items()) {
    const std::string name = layers.add(sanitise_name(layer["m_Name"].text(), "Layer"));
    if (!std::exchange(is_first, false)) weights.add(name + ".weight");
  }
  return weights;
}

}  // namespace

UnityParameters::UnityParameters(const UnityObject& controller, Diagnostics& diagnostics)
    : diagnostics_(diagnostics), declarations_(Node::map(controller.place())) {
  UniqueNames names = layer_weights(controller);
  for (const UnityValue& parameter : controller["m_AnimatorParameters"].items()) {
    const std::string written = parameter["m_Name"].text();
    if (parameters_.contains(written)) {
      diagnostics.warning(parameter.place(), "parameter \"{}\" is declared twice; the first counts",
                          written);
      continue;
    }
    if (parameters_.size() == limits::variables) {
      fail(parameter.place(), "a controller may have at most {} parameters", limits::variables);
    }
    // An expression has no way to spell a backtick.
    std::string name = sanitise_name(written, "parameter");
    std::ranges::replace(name, '`', '\'');
    const bool is_taken = names.has(name);
    name = names.add(name);
    if (is_taken) {
      diagnostics.warning(parameter.place(), R"(the name "{}" is taken, so this is named "{}")",
                          written, name);
    }
    const std::string_view type = type_of(parameter["m_Type"]);
    parameters_[written] = {name, type};

    Node declaration = Node::scalar(std::string{type}, parameter.place());
    if (const std::string initial = initial_value(parameter, type); initial != "0") {
      declaration = Node::map(parameter.place());
      set_scalar(declaration, "type", std::string{type});
      set_scalar(declaration, "initial", initial);
    }
    declarations_.set(name, std::move(declaration));
  }
}

std::optional<std::string> UnityParameters::condition(const UnityObject& transition) const {
  std::string all;
  for (const UnityValue& condition : transition["m_Conditions"].items()) {
    const std::string name = condition["m_ConditionEvent"].text();
    const auto found = parameters_.find(name);
    if (found == parameters_.end()) {
      diagnostics_.warning(condition.place(),
                           "no parameter is named \"{}\", so this transition is never taken", name);
      return std::nullopt;
    }
    const Parameter& parameter = found->second;
    const std::string test = comparison(condition, as_variable(parameter.name),
                                        parameter.type == "bool" || parameter.type == "trigger");
    if (test.empty()) {
      diagnostics_.warning(condition.place(),
                           "this condition's mode is unknown, so its transition is never taken");
      return std::nullopt;
    }
    all += all.empty() ? test : " and " + test;
  }
  return all;
}

std::string UnityParameters::blend_operand(const UnityValue& name) const {
  const Parameter* parameter = find_float(name);
  return parameter != nullptr ? parameter->name : "0";
}

std::string UnityParameters::expression_operand(const UnityValue& name) const {
  const Parameter* parameter = find_float(name);
  return parameter != nullptr ? as_variable(parameter->name) : "0";
}

const UnityParameters::Parameter* UnityParameters::find_float(const UnityValue& name) const {
  const auto found = parameters_.find(name.text());
  if (found != parameters_.end() && found->second.type == "float") return &found->second;
  diagnostics_.warning(name.place(), "no float parameter is named \"{}\", so it counts as 0",
                       name.text());
  return nullptr;
}

}  // namespace statecast::assets
