// Writes the parts of random animators, which use every feature at once.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "statecast/random.h"

namespace statecast::test {

class AnimatorMaker {
 public:
  explicit AnimatorMaker(std::uint64_t seed) : random_(seed) {}

  /// Replaces each "$word" by one of the things that it can stand for.
  std::string expand(std::string_view pattern) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != '$') {
        text += pattern[i];
        continue;
      }
      const std::size_t end =
          std::min(pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz", i + 1), pattern.size());
      const auto& choices = words_.at(pattern.substr(i + 1, end - i - 1));
      text += expand(choices[random_.between(0, std::ssize(choices) - 1)]);
      i = end - 1;
    }
    return text;
  }

 private:
  Random random_;
  std::map<std::string_view, std::vector<std::string_view>> words_{
      {"flag", {"true", "false"}},
      {"float", {"X", "Y", "Z"}},
      {"state", {"A", "B", "C", "D"}},
      {"target", {"to: $state", "to: $state", "to: M", "exit: true"}},
      {"clip", {"length: $length, loop: $flag, events: { a: [0, 31%], b: 100%, c: 50% }"}},
      {"length", {"0", "0.01s", "0.3s", "0.77s", "2s", "30 min"}},
      {"test",
       {"T", "U", "On", "not On", "N > 3", "$float > 0.3", "time % 3 < 1", "finished.Base.$state",
        "fading.Base"}},
      {"when",
       {"when: $test", "when: $test and $test", "exit_time: $exit",
        "exit_time: $exit, when: $test"}},
      {"exit", {"0", "0.4", "1", "2.5"}},
      {"fade", {"0", "0.05s", "0.4s", "1s", "30%"}},
      {"offset", {"0", "0", "0.3"}},
      {"by",
       {"none", "source", "destination", "source_then_destination", "destination_then_source"}},
      {"way",
       {"{ $target, $when, fade: $fade, offset: $offset, interrupted_by: $by, ordered: $flag, "
        "reenter: $flag }"}},
      {"rare",
       {"{ $target, when: T and $test, fade: $fade, ordered: $flag, reenter: $flag }",
        "{ $target, when: N == 8 }"}},
      {"branch", {"{ $target, when: $test }"}},
      {"leaf", {"clip: P", "clip: Q", "clip: R", "empty: true"}},
      {"child", {"$leaf", "$leaf, speed: -2", "$leaf, cycle_offset: 0.4"}},
      {"plane", {"simple_directional", "freeform_directional", "freeform_cartesian"}},
      {"motion",
       {"$leaf", "$leaf",
        "blend: { by: $float, motions: [{ at: -1, $child }, { at: 1, $motion }] }",
        "blend: { type: direct, motions: [{ weight: $float, $child }, { weight: 1, $child }] }",
        "blend: { type: $plane, by: [X, Y], motions: [$points] }"}},
      {"points", {"{ at: [0, 0], $child }, { at: [0, 1], $child }, { at: [1, -1], $child }"}},
      {"clock",
       {"speed: 1", "speed: 1", "speed: -0.7", "speed: $float", "speed: 'if(fading.Base, 2, 0.5)'",
        "cycle_offset: $float", "time: $float"}},
      {"body", {"{ $motion, $clock, transitions: [$way, $way] }"}},
      {"states",
       {"transitions: [$rare, $rare], states: { A: $body, B: $body, M: { entry: $branch, then: "
        "$branch, "
        "transitions: $rare, states: { C: $body, D: $body } } }"}},
  };
};

}  // namespace statecast::test
