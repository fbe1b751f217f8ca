#include "tools/scenario/junit.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

namespace statecast::scenario {

std::string write_junit(const std::string& game, std::span<const TestResult> outcomes) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  // XML cannot hold control characters, or bytes that are not UTF-8.
  const auto set = [](pugi::xml_node node, const char* name, const auto& value) {
    node.append_attribute(name) = printable(fmt::format("{}", value)).c_str();
  };
  const auto result_of = [](const TestResult& one) { return one.verdict.result; };
  double total_seconds = 0;
  for (const auto& [test, verdict, seconds] : outcomes) {
    pugi::xml_node node = suite.append_child("testcase");
    set(node, "name", test->name);
    set(node, "classname", game + "." + test->file.stem().string());
    set(node, "file", test->file.string());
    set(node, "line", test->line);
    set(node, "time", fmt::format("{:.3f}", seconds));
    total_seconds += seconds;
    if (verdict.passed()) continue;
    pugi::xml_node problem =
        node.append_child(verdict.result == Verdict::Result::Failed ? "failure" : "error");
    set(problem, "message", verdict.report.substr(0, verdict.report.find('\n')));
    problem.text() = verdict.report.c_str();
  }
  set(suite, "name", game);
  set(suite, "tests", outcomes.size());
  set(suite, "failures", std::ranges::count(outcomes, Verdict::Result::Failed, result_of));
  set(suite, "errors", std::ranges::count(outcomes, Verdict::Result::Malformed, result_of));
  set(suite, "time", fmt::format("{:.3f}", total_seconds));
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace statecast::scenario
