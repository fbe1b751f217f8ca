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

/// With the first `from` in one file replaced.
Files edited(Files files, const std::string& file, const std::string& from, const std::string& to);

/// A copy that has been through a keyframe's bytes.
World through_keyframe(const World& world);
/// Call it in place of `step` on a twin, whose hashes must stay those of a world that just runs on.
/// Now and then it restores the twin from a keyframe, or reloads it with the game that it has.
const Changes& step_twin(World& twin, const Content& content, std::span<const Command> commands);

/// One to a line; empty if the game loads.
std::string errors_of(const Files& files);

}  // namespace statecast::test
