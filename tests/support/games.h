// Games for tests: written inline, or one of the examples.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "content/load.h"
#include "world/world.h"

namespace statecast::test {

std::filesystem::path example_folder(const std::string& name);

/// These throw the errors, if there are any.
Content game_of(const Files& files, const std::vector<Override>& overrides = {},
                const Vocabulary& vocabulary = Vocabulary::standard());
Content example(const std::string& name, const std::vector<Override>& overrides = {});

/// A game with one entity of the kind "it", whose behaviour is `yaml` under a `behaviour:` line.
Files alone(const std::string& yaml);

/// One to a line; empty if the game loads.
std::string errors_of(const Files& files);

}  // namespace statecast::test
