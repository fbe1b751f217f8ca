#include "server/world/random_machine.h"

#include <fmt/format.h>

#include <algorithm>

#include "statecast/random.h"

namespace statecast::test {
namespace {

class MachineWriter {
 public:
  MachineWriter(std::uint64_t seed, bool is_room) : random_(scramble(seed)), is_room_(is_room) {
    grow(0);
  }

  std::string write() {
    std::string counters;
    for (std::size_t i = 1; i < states_.size(); ++i) counters += fmt::format("in_S{}: int, ", i);
    return fmt::format(
        "{{ behaviour: random, {} variables: {{ {} a: {{ type: float, min: -4, max: 4 }}, b: int, "
        "flag: bool, go: trigger, trail: int, "
        "high: {{ type: bool, on_when: a > 1, off_when: a < 0 }} }},\n{} }}",
        is_room_ ? "" : "senses: { near: { sight: { notices: it, range: 6 } } },", counters,
        contents_of(0));
  }

 private:
  enum class Type : std::uint8_t { Plain, Parallel, Final, History };
  struct Shape {
    Type type = Type::Plain;
    std::vector<std::size_t> children;
  };

  bool one_in(Word n) { return random_.between(1, n) == 1; }
  std::string pick(std::initializer_list<std::string> options) {
    return options.begin()[random_.between(0, std::ssize(options) - 1)];
  }
  std::string time() { return fmt::format("{} ticks", random_.between(1, 12)); }
  std::string event() { return fmt::format("e{}", random_.between(0, 2)); }
  std::string any_state() {
    return fmt::format("S{}", random_.between(1, std::ssize(states_) - 1));
  }

  std::size_t add(Type type) {
    states_.push_back({type});
    return states_.size() - 1;
  }

  std::size_t grow(int depth) {
    const std::size_t id = add(Type::Plain);
    if (depth > 0 && (depth == 3 || states_.size() > 10 || one_in(2))) return id;
    const bool parallel = one_in(3);
    std::vector<std::size_t> children;
    for (Word n = random_.between(2, 3); n > 0; --n) children.push_back(grow(depth + 1));
    if (depth > 0 && one_in(2)) children.push_back(add(Type::History));
    if (depth > 0 && !parallel && one_in(3)) children.push_back(add(Type::Final));
    states_[id] = {parallel ? Type::Parallel : Type::Plain, children};
    return id;
  }

  std::string test() {
    std::string own =
        pick({"a > 1", "a < -0.5", "a * a < 2", "a // 0.7 == 1", "round(abs(floor(a) - b) / 3) < 1",
              "b % 3 == 0", "flag", "not flag", "go", "high", "done", "failed", "elapsed > 0.2",
              "in(" + any_state() + ")"});
    if (is_room_ || !one_in(3)) return own;
    return pick({"near.visible", "near.distance < 3", "near.a > 0", "position.x > 1", "speed > 1",
                 "not grounded", "room.a > 1", "room.flag", "in(room.S2)", "yaw > 100"});
  }

  std::string condition() {
    return '"' + (one_in(3) ? fmt::format("{} {}", test(), pick({"and ", "or "})) : "") + test() +
           '"';
  }

  std::string action() {
    const std::string later = "{ send: { event: " + event() + ", delay: " + time();
    if (!is_room_ && one_in(4)) {
      return pick({later + ", to: near } }", "{ send: { event: e0, to: room } }", "{ jump: 0.3 }",
                   "{ teleport: home }"});
    }
    return pick({"{ set: { b: b + 1 } }", "{ set: { flag: not flag } }",
                 "{ set: { a: \"random(-3.0, 3.0)\" } }", "{ trigger: go }", "{ reset: go }",
                 later + " } }", "{ cancel: " + event() + " }"});
  }

  std::string activity(int depth = 0) {
    if (depth < 2 && one_in(3)) {
      const std::string first = activity(depth + 1);
      const std::string sort = pick({"sequence", "selector", "parallel", "race", "repeat"});
      return fmt::format("{{ {}: [{}, {}] }}", sort, first, activity(depth + 1));
    }
    if (!is_room_ && one_in(2)) {
      return pick({"{ patrol: { within: 5, speed: 9, wait: 3 ticks, turn_rate: 900 } }",
                   "{ move_to: { target: home, speed: 6 } }",
                   "{ follow: { target: near.position, speed: 4, stop_at: 1 } }",
                   "{ follow: { target: near, speed: a } }",
                   "{ face: { target: near.position, turn_rate: 400 } }",
                   "{ flee: { from: near.position, speed: 8 } }",
                   "{ move: { direction: [a, 0, b % 2], speed: 3 } }"});
    }
    return pick({"{ wait: " + time() + " }", "{ wait_until: " + condition() + " }",
                 "{ check: " + condition() + " }", action()});
  }

  bool holds(std::size_t outer, std::size_t inner) const {
    return outer == inner || std::ranges::any_of(states_[outer].children, [&](std::size_t child) {
             return holds(child, inner);
           });
  }

  std::string transition(std::size_t source) {
    std::string text = pick({"event: " + event(), "event: " + event() + ", when: " + condition(),
                             "after: " + time(), "when: " + condition() + ", for: " + time(),
                             "when: " + condition() + ", cooldown: " + time(),
                             "when: " + condition() + ", every: " + time(),
                             "when: " + condition() + ", check_every: " + time(),
                             "when: " + condition() + ", after: 1 tick"});
    if (source == 0 && one_in(3)) text = "when: " + condition();
    if (!one_in(5)) {
      const auto target = static_cast<std::size_t>(random_.between(1, std::ssize(states_) - 1));
      const bool is_active =
          holds(target, source) || (states_[target].type == Type::History && holds(source, target));
      text += fmt::format(", to: S{}", target);
      if (is_active || one_in(2))
        text += pick({", reenter: true", ", internal: true", ", external: true"});
    }
    if (one_in(4)) text += pick({", priority: 1", ", priority: -1", ", force: true"});
    return fmt::format("{{ {}, run: [{}] }}", text, action());
  }

  /// `trail` depends on the order of all entries and exits.
  static std::string counting(std::string_view key, std::size_t id, int step) {
    return fmt::format(
        "{0}: {{ set: {{ in_S{1}: in_S{1} + {2}, trail: (31 * trail + {1} + {2}) % 1000003 }} }}, ",
        key, id, step);
  }

  std::string contents_of(std::size_t id) {
    const auto [type, children] = states_[id];
    if (type == Type::History) return "history: " + pick({"shallow", "deep"});
    std::string text = id == 0 ? "" : counting("enter", id, 1) + counting("exit", id, -1);
    if (type == Type::Final) return text + "final: true";
    if (type == Type::Parallel) text += "parallel: true, ";
    if (id > 0 && one_in(6)) text += "min_time: " + time() + ", ";
    if (one_in(3)) text += "rates: { a: " + pick({"3", "-2", "b % 4", "b / 7"}) + " }, ";
    if (one_in(2)) text += "do: " + activity() + ", ";
    text += "transitions: [";
    for (Word n = random_.between(id == 0 ? 0 : 1, 2); n > 0; --n) text += transition(id) + ", ";
    text += "], states: {";
    for (const std::size_t child : children)
      text += fmt::format("\nS{}: {{ {} }},", child, contents_of(child));
    return text + "}";
  }

  Random random_;
  bool is_room_;
  std::vector<Shape> states_;
};

}  // namespace

Files random_game(std::uint64_t seed) {
  return {
      {"game.yaml",
       "{ game: random, level: { width: 16, depth: 16 }, room: room.yaml, kinds: { it: it.yaml }, "
       "spawn: { kind: it, at: anywhere, count: 3 } }"},
      {"room.yaml", MachineWriter{2 * seed, true}.write()},
      {"it.yaml", MachineWriter{2 * seed + 1, false}.write()}};
}

}  // namespace statecast::test
