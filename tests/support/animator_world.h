// A test world with one animated entity, at 10 ticks a second so that times are easy to work out.
#pragma once

#include <gtest/gtest.h>

#include "support/test_world.h"

namespace statecast::test {

/// The kind "it" has `animator` and `behaviour`, each of which starts on a new line. Players stand
/// at the origin beside it.
Files animated(const std::string& animator, const std::string& behaviour = "");

class AnimatorWorld : public TestWorld {
 public:
  explicit AnimatorWorld(Content content) : TestWorld(std::move(content)) {}
  explicit AnimatorWorld(const std::string& animator, const std::string& behaviour = "")
      : TestWorld(game_of(animated(animator, behaviour))) {}

  /// Sets a parameter, and runs the tick on which that happens.
  void put(const std::string& parameter, double value = 1);
  /// Runs up to `tick`, and lists each state that the first layer enters: "Hurt@3 Idle@13".
  std::string play_to(Ticks tick);

  /// The path of the current state.
  std::string playing(std::size_t layer = 0) const;
  /// Each clip with its seconds and its weight: "Walk 0.5 x0.25, Run 0.1 x0.75".
  std::string pose(std::size_t layer = 0) const;
  double weight(const std::string& clip) const;

 private:
  LayerState layer_state(std::size_t layer) const;
  std::vector<std::tuple<std::string, Fixed, Fixed>> clips(std::size_t layer) const;
};

}  // namespace statecast::test
