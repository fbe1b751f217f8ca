#include "tools/scenario/suite.h"

#include <fmt/format.h>

#include <set>

#include "content/assets/importers.h"
#include "content/file_cache.h"
#include "document/fields.h"
#include "embedded/lookup.h"
#include "recording/regression.h"

namespace statecast::scenario {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator{folder}) {
    // Editors and macOS leave hidden files beside the real ones.
    if (!entry.is_directory() && !entry.path().filename().string().starts_with('.') &&
        assets::has_extension(entry.path(), {".yaml", ".yml", ".screc"}))
      files.push_back(entry.path().lexically_normal());
  }
  std::ranges::sort(files);
  return files;
}

Verdict malformed(std::string report) {
  return {.result = Verdict::Result::Malformed, .report = std::move(report)};
}

bool expects_something(const Node& scenario) {
  const auto has = [](const Node& map, const char* key) { return map.find(key) != nullptr; };
  const auto is_expectation = [&](const Node& step) {
    return has(step, "expect") || has(step, "states") ||
           (has(step, "send") && has(*step.find("send"), "refused"));
  };
  return has(scenario, "always") || has(scenario, "never") ||
         (has(scenario, "steps") &&
          std::ranges::any_of(read_list(*scenario.find("steps")), is_expectation));
}

/// Says which ticks were compared. Empty if the whole session was.
std::string scope_of(const RegressionResult& result) {
  if (result.from == Tick{} && !result.replay.truncated) return "";
  return fmt::format("compared from tick {} to tick {}{}", result.from.number, result.last.number,
                     result.replay.truncated ? ", where the recording is cut short" : "");
}

void add_scenarios(const fs::path& file, std::vector<Test>& tests) {
  Diagnostics diagnostics;
  FileCache cache{file.parent_path(), diagnostics};
  const Node* document = cache.document(file.filename().string(), Place::in_file(file.string()));
  if (document != nullptr && read_list(*document).empty())
    diagnostics.error(Place::in_file(file.string()), "it has no scenario");
  if (document == nullptr || !diagnostics.ok()) {
    tests.push_back(
        {.name = file.stem().string(), .file = file, .problem = error_lines(diagnostics)});
    return;
  }
  for (const Node& node : read_list(*document)) {
    const Node* name = node.find("scenario");
    tests.push_back({name != nullptr && !name->text.empty() ? name->text : file.stem().string(),
                     file, node.place.line, node});
  }
}

}  // namespace

std::vector<Test> find_tests(const fs::path& path) {
  std::vector<Test> tests;
  for (const fs::path& file : fs::is_directory(path) ? files_under(path) : std::vector{path}) {
    if (assets::has_extension(file, {".screc"})) {
      tests.push_back({file.filename().string() + " plays as it was recorded", file});
    } else {
      add_scenarios(file, tests);
    }
  }
  std::set<fs::path> starting_points;
  for (const Test& test : tests) {
    const Node* from = test.scenario ? test.scenario->find("from") : nullptr;
    if (from != nullptr) starting_points.insert(recording_named_by(*from, test.file.parent_path()));
  }
  std::erase_if(tests, [&](const Test& test) {
    return !test.scenario && starting_points.contains(test.file);
  });
  return tests;
}

const Content* Suite::game(std::span<const Override> overrides, Diagnostics& diagnostics) {
  std::vector<Override> all{overrides.begin(), overrides.end()};
  all.insert(all.end(), overrides_.begin(), overrides_.end());
  std::string key;
  for (const Override& one : all) key += fmt::format("{}={}\n", one.key, one.value);
  if (!compiled_.contains(key)) {
    // Loading fails if its diagnostics already hold errors, so it gets its own.
    Diagnostics own;
    std::optional<Content> content = load_game(game_, all, vocabulary_, own);
    for (const auto& [place, message] : own.errors()) diagnostics.error(place, "{}", message);
    if (!content) return nullptr;
    compiled_.emplace(key, std::move(*content));
  }
  return &compiled_.at(key);
}

ScenarioOptions Suite::options_for(const fs::path& folder, const TickObserver& on_tick,
                                   const fs::path& record) {
  return {std::bind_front(&Suite::game, this), vocabulary_, folder, on_tick, record};
}

Verdict Suite::run(const Test& test, const TickObserver& on_tick, const fs::path& record) {
  if (!test.problem.empty()) return malformed(test.problem);
  const ScenarioOptions own = options_for(test.file.parent_path(), on_tick, record);
  if (!test.scenario) return run_recording(test, own);
  Scenario scenario{*test.scenario, own};
  scenario.finish();
  if (!scenario.verdict().passed() || expects_something(*test.scenario)) return scenario.verdict();
  return malformed(to_string(Diagnostic{
      test.scenario->place, R"(it expects nothing; add "expect", "states", "always" or "never")"}));
}

Verdict Suite::run_recording(const Test& test, const ScenarioOptions& options) {
  const std::string prefix = printable(test.file.string()) + ": ";
  try {
    std::ifstream file = open_recording(test.file);
    const RecordingIndex index = read_index(file);
    Diagnostics diagnostics;
    const Content* today = game(index.sources.overrides, diagnostics);
    if (today == nullptr) return malformed(error_lines(diagnostics));
    std::optional<RecordingFiles> files;
    RegressionOptions regression{.observe = options.on_tick};
    if (!options.record.empty()) regression.accept = sink_of(files.emplace(options.record));
    const auto result = run_regression(file, index, *today, vocabulary_, regression);
    if (result.ok() && result.last <= result.from)
      return malformed(prefix + "it has no tick to compare");
    if (result.ok()) return {.tick = result.last, .report = scope_of(result)};
    return {result.first ? Verdict::Result::Failed : Verdict::Result::Malformed,
            result.first ? result.first->tick : result.last,
            prefix + result.failure(today->game->settings.tick_rate)};
  } catch (const RecordingError& error) {
    return malformed(prefix + printable(error.what()));
  }
}

}  // namespace statecast::scenario
