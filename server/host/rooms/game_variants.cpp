#include "host/rooms/game_variants.h"

#include "content/level/level_baker.h"

namespace statecast::rooms {
namespace {

/// Spells a value as `--set` would give it.
std::string spelling_of(const Argument& value, const Type& type) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* flag = std::get_if<bool>(&value)) return fmt::format("{}", *flag);
  const auto& text = std::get<std::string>(value);
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0 || c == '_'; };
  return is_written_plainly(type) || std::ranges::all_of(text, is_letter) ? text : "`" + text + "`";
}

}  // namespace

NamedArguments GameVariants::complete(const NamedArguments& chosen) const {
  const std::vector<PayloadField>& declared = base_->game->parameters;
  return to_arguments(declared, to_words(declared, chosen));
}

std::shared_ptr<const Content> GameVariants::with(NamedArguments chosen) const {
  const NamedArguments usual = complete({});
  std::erase_if(chosen, [&](const auto& entry) { return !usual.contains(entry.first); });
  const NamedArguments values = complete(chosen);
  if (values == usual) return base_;
  return in_use_.get(values, [&] { return compile(values); });
}

std::shared_ptr<const Content> GameVariants::compile(const NamedArguments& values) const {
  Sources sources = base_->sources;
  for (const PayloadField& field : base_->game->parameters) {
    std::erase_if(sources.overrides, [&](const Override& old) { return old.key == field.name; });
    sources.overrides.push_back({field.name, spelling_of(values.at(field.name), field.type)});
  }
  Diagnostics diagnostics;
  std::optional<Content> content = load_game(sources, vocabulary_, diagnostics);
  // A parameter may have moved a wall, so try again without the baked navmeshes.
  const auto is_navmesh = [](const auto& file) {
    return file.first.starts_with(navmesh_file_prefix);
  };
  if (!content && std::ranges::any_of(*sources.files, is_navmesh)) {
    Files unbaked = sources.files;
    std::erase_if(unbaked, is_navmesh);
    sources.files = std::move(unbaked);
    content = load_game(sources, vocabulary_, diagnostics = {});
  }
  if (content) return std::make_shared<const Content>(std::move(*content));
  throw ArgumentError{"the game does not load with these parameters: " +
                      printable(diagnostics.errors().front().message)};
}

}  // namespace statecast::rooms
