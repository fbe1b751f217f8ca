// What client-side prediction reveals of a game, and what it leaves to the server.
#pragma once

#include "document/diagnostics.h"
#include "model/game.h"

namespace statecast::tools {

struct PredictionReport {
  std::string kind;
  /// The variables that the player's client gets only because it predicts.
  std::vector<std::string> variables;
  /// The tuning, room parameters and points of the level that its program uses.
  std::vector<std::string> constants;
  std::vector<Diagnostic> left_to_server;
};

/// One for each kind of player, or none if the game does not allow prediction.
std::vector<PredictionReport> report_prediction(const Game& game);

/// Whole lines, safe to print.
std::string to_string(const PredictionReport& report);

}  // namespace statecast::tools
