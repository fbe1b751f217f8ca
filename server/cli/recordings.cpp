#include "cli/recordings.h"

#include <fmt/format.h>

#include "embedded/lookup.h"

namespace statecast::cli {

Tick parse_moment(const std::string& option, const std::string& text, const Game& game) {
  const bool is_tick = text.find_first_not_of("0123456789") == std::string::npos;
  try {
    const Word value = parse_value(text, is_tick ? Type::Int : Type::Float, game, {}).front();
    return Tick::from_word(is_tick ? value : game.settings.ticks(Fixed::from_raw(value)));
  } catch (const MachineError&) {
    throw CLI::ValidationError{
        option, fmt::format("\"{}\" is neither a tick nor a time such as 12s", printable(text))};
  }
}

Content load_for_recording(const std::string& game, const Sources& recorded,
                           std::span<const Override> overrides, const Vocabulary& vocabulary) {
  std::vector<Override> all = recorded.overrides;
  all.insert(all.end(), overrides.begin(), overrides.end());
  Diagnostics diagnostics;
  return require_game(load_game(game, all, vocabulary, diagnostics), diagnostics);
}

}  // namespace statecast::cli
