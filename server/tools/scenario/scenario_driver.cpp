#include "statecast/scenario_driver.h"

#include "content/yaml/yaml.h"
#include "tools/scenario/suite.h"

namespace statecast::detail {

struct ScenarioDriver::Session {
  Node parse(std::string_view yaml) {
    return read_yaml(yaml, "(C++)", diagnostics).value_or(Node{});
  }

  scenario::Suite suite;
  Diagnostics diagnostics;
  std::optional<scenario::Scenario> scenario;
};

ScenarioDriver::ScenarioDriver(const std::filesystem::path& game, std::string_view scenario,
                               Vocabulary vocabulary)
    : session_(new Session{{game, std::move(vocabulary)}}) {
  Node document = session_->parse(scenario);
  if (document.is_map() && document.find("scenario") == nullptr)
    document.set("scenario", Node::scalar("in C++"));
  if (session_->diagnostics.ok())
    session_->scenario.emplace(document, session_->suite.options_for(game / "tests"));
}

ScenarioDriver::~ScenarioDriver() = default;

std::optional<std::string> ScenarioDriver::failure() const {
  if (!session_->diagnostics.ok()) return to_string(session_->diagnostics.errors().front());
  const scenario::Verdict& verdict = session_->scenario->verdict();
  return verdict.passed() ? std::nullopt : std::optional{"\n" + verdict.report};
}

void ScenarioDriver::run(std::string_view steps) {
  const Node document = session_->parse(steps);
  if (session_->diagnostics.ok()) session_->scenario->run_steps(document);
}

std::string ScenarioDriver::get(const std::string& expression) {
  if (!session_->diagnostics.ok()) return "";
  return session_->scenario->evaluate(Node::scalar(expression, Place::in_file("(C++)")));
}

std::vector<GameTest> find_game_tests(const std::filesystem::path& game,
                                      Vocabulary (*vocabulary)()) {
  std::vector<GameTest> found;
  for (const scenario::Test& test : scenario::find_tests(game / "tests")) {
    std::string name = test.name;
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    found.push_back({name, test.file, test.line, [=] {
                       const scenario::Verdict verdict =
                           scenario::Suite{game, vocabulary()}.run(test);
                       return verdict.passed() ? std::nullopt : std::optional{verdict.report};
                     }});
  }
  return found;
}

}  // namespace statecast::detail
