#include "tools/prediction_report.h"

#include <fmt/format.h>

#include "model/program.h"

namespace statecast::tools {
namespace {

/// A client knows its own controls, and works out its animator's flags and goals by itself.
bool is_known_anyway(const Kind& kind, const Variable* variable) {
  const auto is_control = [&](const ControlVariables& control) {
    return control.value == variable || control.pressed == variable || control.released == variable;
  };
  const auto is_output = [&](const LayerRules& layer) {
    return std::ranges::count(layer.outputs, variable, &AnimatorOutput::variable) > 0;
  };
  return variable->visible_to != Visibility::Nobody ||
         std::ranges::any_of(kind.controls, is_control) ||
         std::ranges::any_of(kind.animator_rules.layers, is_output) ||
         std::ranges::count(kind.behaviour.variables, variable, &Variable::goal) > 0;
}

std::string listed(const std::vector<std::string>& names) {
  return names.empty() ? "none" : printable(fmt::to_string(fmt::join(names, ", ")));
}

}  // namespace

std::vector<PredictionReport> report_prediction(const Game& game) {
  std::vector<PredictionReport> reports;
  if (!game.program) return reports;
  for (const KindProgram& program : game.program->kinds) {
    const Kind& kind = game[program.kind];
    PredictionReport report{.kind = kind.name.text,
                            .constants = {program.constants.begin(), program.constants.end()}};
    for (const Variable* variable : program.variables) {
      if (!is_known_anyway(kind, variable)) report.variables.push_back(variable->name.text);
    }
    for (const auto& [place, what, why] : program.left_to_server)
      report.left_to_server.push_back({place, fmt::format("{} {}", what, why)});
    reports.push_back(std::move(report));
  }
  return reports;
}

std::string to_string(const PredictionReport& report) {
  std::string text =
      fmt::format("Prediction shows each {} its own:\n  hidden variables: {}\n  constants: {}\n",
                  printable(report.kind), listed(report.variables), listed(report.constants));
  if (!report.left_to_server.empty()) text += "It leaves to the server:\n";
  for (const Diagnostic& each : report.left_to_server)
    text += fmt::format("  {}\n", statecast::to_string(each));
  return text;
}

}  // namespace statecast::tools
