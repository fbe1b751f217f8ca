// Loads games for tests: written inline, or from the examples.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "content/load.h"
#include "world/world.h"

namespace statecast::test {

std::filesystem::path example_folder(const std::string& name);

/// These throw if the game has errors.
Content game_of(const Files& files, const std::vector<Override>& overrides = {},
                const Vocabulary& vocabulary = Vocabulary::standard());
Content example(const std::string& name, const std::vector<Override>& overrides = {});
/// The game in acrobat/, whose player uses every part that a client can predict.
Content acrobat();

/// A game with one entity of the kind "it", whose behaviour is `yaml` under a `behaviour:` line.
Files alone(const std::string& yaml);

/// Returns `files` with the first `from` in `file` replaced by `to`.
Files edited(Files files, const std::string& file, const std::string& from, const std::string& to);

/// Copies a world by writing a keyframe and restoring it.
World through_keyframe(const World& world);
/// Steps a twin world, whose hashes must match those of an undisturbed world. Now and then it first
/// restores the twin from a keyframe, or reloads it with the same game.
const Changes& step_twin(World& twin, const Content& content, std::span<const Command> commands);

/// The game's errors, one to a line. Empty if the game loads.
std::string errors_of(const Files& files);

}  // namespace statecast::test
