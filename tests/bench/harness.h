// What the benchmarks' programs have in common.
#pragma once

#include <spdlog/spdlog.h>

#include <ctime>
#include <nlohmann/json.hpp>

#include "content/load.h"

namespace statecast::bench {

using Words = std::vector<std::string>;
using Figures = std::map<std::string, double>;

/// Of all threads.
template <typename Work>
double cpu_milliseconds_of(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Each setting is NAME=VALUE.
inline Content load(const std::string& path, std::span<const std::string> settings = {}) {
  std::vector<Override> overrides;
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw std::runtime_error{setting + " is not NAME=VALUE"};
    overrides.push_back({setting.substr(0, equals), setting.substr(equals + 1)});
  }
  Diagnostics diagnostics;
  std::optional<Content> content = load_game(path, overrides, Vocabulary::standard(), diagnostics);
  if (!content) throw std::runtime_error{to_string(diagnostics.errors().front())};
  return std::move(*content);
}

/// Prints the figures as JSON, and returns the exit status.
inline int report(const Words& arguments, Figures (*measure)(const Words&)) {
  try {
    spdlog::set_level(spdlog::level::warn);
    std::puts(nlohmann::json(measure(arguments)).dump().c_str());
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

}  // namespace statecast::bench
