// statecast check
#include "cli/command.h"
#include "tools/analysis/analysis.h"
#include "tools/prediction_report.h"

namespace statecast::cli {
namespace {

struct CheckOptions {
  std::string path;
  std::vector<Override> overrides;
  bool json = false;
};

Json diagnostics_json(std::span<const Diagnostic> diagnostics) {
  return json_list(diagnostics, [](const Diagnostic& each) {
    return Json{{"file", each.place.file_name()},
                {"line", each.place.line},
                {"column", each.place.column},
                {"message", each.message}};
  });
}

Json animator_json(const Kind& kind) {
  const Json parameters = json_list(kind.animator_rules.parameters, [](const Variable* each) {
    return Json{{"name", each->name.text}, {"type", type_names()[each->type.base]}};
  });
  Json layers = Json::array();
  for (std::size_t i = 0; i < kind.animator.layers.size(); ++i) {
    const Layer& layer = kind.animator.layers[i];
    const std::uint16_t initial = kind.animator_rules.layers[kind.animator.source_of(i)].initial;
    layers.push_back(
        {{"name", layer.name.text},
         {"states", layer.states.size()},
         {"default_state", layer.states.empty() ? Json{} : Json(layer.states[initial].name)}});
  }
  return {{"name", kind.animator.name}, {"parameters", parameters}, {"layers", layers}};
}

/// Lists each animator once, however many kinds use it.
Json animators_json(const Content& content) {
  Json animators = Json::array();
  for (const Kind& kind : content.game->kinds) {
    if (kind.animator.layers.empty() || (content.subject && kind.id != content.subject)) continue;
    Json animator = animator_json(kind);
    if (std::find(animators.begin(), animators.end(), animator) == animators.end()) {
      animators.push_back(std::move(animator));
    }
  }
  return animators;
}

Json level_json(const Game& game) {
  Json level{{"triangles", game.terrain ? game.terrain->triangles().size() : 0}};
  if (game.tile_map) level["solid_tiles"] = game.tile_map->solid_tiles;
  return level;
}

Json prediction_json(const tools::PredictionReport& report) {
  return {{"kind", report.kind},
          {"variables", report.variables},
          {"constants", report.constants},
          {"left_to_server", diagnostics_json(report.left_to_server)}};
}

void print_findings(const Diagnostics& diagnostics) {
  const auto print = [](std::span<const Diagnostic> list, std::string_view sort) {
    for (const auto& [place, message] : list) {
      fmt::print("{}\n", to_string(Diagnostic{place, fmt::format("{}: {}", sort, message)}));
    }
    return fmt::format("{}{} {}{}", list.size() == limits::diagnostics ? "at least " : "",
                       list.size(), sort, list.size() == 1 ? "" : "s");
  };
  const std::string errors = print(diagnostics.errors(), "error");
  const std::string warnings = print(diagnostics.warnings(), "warning");
  fmt::print("{}, {}\n", errors, warnings);
}

void check(const CheckOptions& options, const Vocabulary& vocabulary) {
  Diagnostics diagnostics;
  const auto content = load_game(options.path, options.overrides, vocabulary, diagnostics);
  if (content) tools::analyse(*content, diagnostics);
  const auto predictions =
      content ? tools::report_prediction(*content->game) : std::vector<tools::PredictionReport>{};
  if (options.json) {
    print_json({{"ok", diagnostics.ok()},
                {"errors", diagnostics_json(diagnostics.errors())},
                {"warnings", diagnostics_json(diagnostics.warnings())},
                {"animators", content ? animators_json(*content) : Json::array()},
                {"level", content ? level_json(*content->game) : Json::object()},
                {"prediction", json_list(predictions, prediction_json)}});
  } else {
    for (const auto& report : predictions) fmt::print("{}", to_string(report));
    print_findings(diagnostics);
  }
  if (!diagnostics.ok()) throw Failure{};
}

}  // namespace

void add_check(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] = add_command(
      app, "check", "Find the mistakes in a game or one of its files", check, vocabulary);
  command.add_option("PATH", options.path, "A game's folder, or one file")->required();
  add_set_option(command, options.overrides);
  command.add_flag("--json", options.json, "Print the result as JSON");
}

}  // namespace statecast::cli
