// Writes test results as JUnit XML, which CI services read.
#pragma once

#include "tools/scenario/suite.h"

namespace statecast::scenario {

struct TestResult {
  const Test* test = nullptr;
  Verdict verdict;
  double seconds = 0;
};

std::string write_junit(const std::string& game, std::span<const TestResult> outcomes);

}  // namespace statecast::scenario
