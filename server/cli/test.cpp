// statecast test
#include <fmt/format.h>

#include <chrono>
#include <fstream>

#include "cli/command.h"
#include "tools/scenario/coverage.h"
#include "tools/scenario/junit.h"

namespace statecast::cli {
namespace {

using scenario::Coverage;
using scenario::TestResult;

struct TestOptions {
  std::string game;
  std::vector<std::string> paths;
  std::vector<Override> overrides;
  std::string filter;
  std::optional<std::string> junit;
  std::optional<std::string> record;
  bool require_coverage = false;
  bool json = false;
};

std::vector<scenario::Test> chosen_tests(const TestOptions& options) {
  namespace fs = std::filesystem;
  const fs::path folder = (fs::is_directory(options.game) ? fs::path{options.game}
                                                          : fs::path{options.game}.parent_path()) /
                          "tests";
  std::vector<scenario::Test> tests;
  if (options.paths.empty() && fs::is_directory(folder)) tests = scenario::find_tests(folder);
  for (const std::string& path : options.paths)
    std::ranges::move(scenario::find_tests(path), std::back_inserter(tests));
  if (tests.empty())
    throw Failure{printable(
        fmt::format("there are no tests; put scenarios or recordings in \"{}\"", folder.string()))};
  std::erase_if(tests, [&](const scenario::Test& test) {
    return test.name.find(options.filter) == std::string::npos;
  });
  if (tests.empty())
    throw Failure{printable(fmt::format("no test has \"{}\" in its name", options.filter))};
  return tests;
}

/// Runs the test again to record it, and adds how to watch the recording to its report.
void record_failure(scenario::Suite& suite, TestResult& outcome,
                    const std::filesystem::path& folder) {
  const std::string stem =
      fmt::format("{}-{}", outcome.test->file.stem().string(), outcome.test->line);
  std::filesystem::path file = folder / (stem + ".screc");
  for (int number = 2; std::filesystem::exists(file); ++number)
    file = folder / fmt::format("{}-{}.screc", stem, number);
  const scenario::Verdict again = suite.run(*outcome.test, {}, file);
  outcome.verdict.report +=
      "\n" + (again.result != outcome.verdict.result
                  ? again.report
                  : printable(fmt::format("to watch it: statecast replay '{}' --serve --at {}",
                                          file.string(), again.tick.number)));
}

Json test_json(const TestResult& outcome) {
  Json json{{"name", outcome.test->name},
            {"file", outcome.test->file.string()},
            {"line", outcome.test->line},
            {"ok", outcome.verdict.passed()},
            {"tick", outcome.verdict.tick.number}};
  if (!outcome.verdict.report.empty())
    json[outcome.verdict.passed() ? "note" : "error"] = outcome.verdict.report;
  return json;
}

Json coverage_json(std::span<const Coverage::Item> items, bool of_transitions) {
  Json unreached = Json::array();
  for (const auto& [is_transition, place, text, is_reached] : items) {
    if (is_transition == of_transitions && !is_reached)
      unreached.push_back({{"file", place.file_name()}, {"line", place.line}, {"name", text}});
  }
  const auto total = std::ranges::count(items, of_transitions, &Coverage::Item::is_transition);
  return {{"total", total},
          {"reached", total - std::ssize(unreached)},
          {"unreached", std::move(unreached)}};
}

void print_coverage(std::span<const Coverage::Item> items, bool lists_unreached) {
  const auto share = [&](bool of_transitions) {
    const Json json = coverage_json(items, of_transitions);
    return json["reached"].dump() + " of " + json["total"].dump();
  };
  fmt::print("Reached {} states and {} transitions.\n", share(false), share(true));
  for (const auto& [is_transition, place, text, is_reached] : items) {
    if (lists_unreached && !is_reached)
      fmt::print("  {}\n",
                 to_string(Diagnostic{
                     place, (is_transition ? "never taken: " : "never entered: ") + text}));
  }
}

void test_game(const TestOptions& options, const Vocabulary& vocabulary) {
  const Content content = load_whole_game(options.game, options.overrides, vocabulary);
  const std::vector<scenario::Test> tests = chosen_tests(options);
  scenario::Suite suite{options.game, vocabulary, options.overrides};
  Coverage coverage{*content.game};
  std::vector<TestResult> outcomes;
  for (const scenario::Test& test : tests) {
    const auto began = std::chrono::steady_clock::now();
    TestResult& outcome = outcomes.emplace_back(
        TestResult{&test, suite.run(test, [&](const World& world) { coverage.observe(world); })});
    outcome.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    if (options.record && outcome.verdict.result == scenario::Verdict::Result::Failed)
      record_failure(suite, outcome, *options.record);
    if (options.json) continue;
    fmt::print("{}  {}\n", outcome.verdict.passed() ? "ok  " : "FAIL", printable(test.name));
    if (!outcome.verdict.report.empty()) fmt::print("{}\n", indented(outcome.verdict.report, 6));
  }

  const auto passed =
      std::ranges::count_if(outcomes, [](const TestResult& one) { return one.verdict.passed(); });
  const std::vector<Coverage::Item> items = coverage.items();
  const bool lacks_coverage =
      options.require_coverage && !std::ranges::all_of(items, &Coverage::Item::is_reached);
  const bool ok = passed == std::ssize(outcomes) && !lacks_coverage;
  if (options.json) {
    print_json({{"ok", ok},
                {"tests", json_list(outcomes, test_json)},
                {"states", coverage_json(items, false)},
                {"transitions", coverage_json(items, true)}});
  } else {
    fmt::print("\n{} of {} passed.\n", passed, outcomes.size());
    // Unreached states would be noise after a failure, or when only some tests ran.
    print_coverage(items,
                   lacks_coverage || (ok && options.paths.empty() && options.filter.empty()));
  }
  if (options.junit && !(std::ofstream{*options.junit, std::ios::binary}
                         << write_junit(content.game->name, outcomes) << std::flush))
    throw Failure{printable(fmt::format("cannot write \"{}\": {}", *options.junit,
                                        std::generic_category().message(errno)))};
  if (!ok) throw Failure{};
}

}  // namespace

void add_test(CLI::App& app, const Vocabulary& vocabulary) {
  const auto [command, options] =
      add_command(app, "test", "Run a game's scenarios and recordings", test_game, vocabulary);
  command.add_option("GAME", options.game, "A folder with a game.yaml")->required();
  command.add_option("TEST", options.paths, "Files or folders; GAME/tests unless given");
  add_option(command, "--filter", "TEXT", options.filter,
             "Run only those with this in their names");
  add_set_option(command, options.overrides);
  add_option(command, "--junit", "FILE", options.junit, "Write the results as JUnit XML");
  add_option(command, "--record", "FOLDER", options.record,
             "Record each test that fails, in this folder");
  command.add_flag("--require-coverage", options.require_coverage,
                   "Fail if any state or transition is not reached");
  command.add_flag("--json", options.json, "Print the result as JSON");
}

}  // namespace statecast::cli
