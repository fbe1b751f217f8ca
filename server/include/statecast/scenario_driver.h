// The compiled half of testing.h, which needs no GoogleTest. Use testing.h instead.
#pragma once

#include "statecast/machine.h"

namespace statecast::detail {

class ScenarioDriver {
 public:
  ScenarioDriver(const std::filesystem::path& game, std::string_view scenario,
                 Vocabulary vocabulary);
  ~ScenarioDriver();

  std::optional<std::string> failure() const;
  void run(std::string_view steps);
  std::string get(const std::string& expression);

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

struct GameTest {
  std::string name;  ///< Only letters, digits and underscores.
  std::filesystem::path file;
  int line = 0;
  std::function<std::optional<std::string>()> run;  ///< Returns the failure, if any.
};

std::vector<GameTest> find_game_tests(const std::filesystem::path& game,
                                      Vocabulary (*vocabulary)());

}  // namespace statecast::detail
