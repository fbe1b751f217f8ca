// A yard with walls, doors and carts, in which sentries watch thieves who never keep still.
#pragma once

#include "support/levels.h"

namespace statecast::test {

inline constexpr const char* yard_sentry = R"yaml(
variables: { changes: int }
senses:
  eyes: { sight: { notices: [npc, thief], range: 7, field_of_view: 200 } }
  thieves: { sight: { notices: thief, range: 9 } }
  yard: { zone: { sphere: 4, kinds: [npc, thief] } }
  hall: { zone: { box: [3, 2, 8], kinds: thief } }
transitions:
  - { event: [yard.entered, yard.left, hall.entered, hall.left], run: { set: { changes: changes + 1 } } }
states:
  Stand:
    transitions: { to: Turn, after: "random(1s, 100s)" }
  Turn:
    do: { face: { target: [0, 0, 0], turn_rate: 90 } }
    transitions: { to: Stand, after: 0.3s })yaml";

/// It does each thing that a sense could notice, with rests between.
inline constexpr const char* yard_thief = R"yaml(
states:
  Rest:
    transitions: { choose: { Walk: 3, Dash: 1, Jump: 1, Hide: 1, Blink: 1, Split: 1 }, after: "random(0.1s, 0.6s)" }
  Walk:
    do: { patrol: { within: 12, speed: 6 } }
    transitions: { to: Rest, after: 0.7s }
  Dash:
    do: { patrol: { within: 30, speed: 200 } }
    transitions: { to: Rest, after: 3 ticks }
  Jump:
    enter: { jump: 3 }
    transitions: { to: Rest, after: 0.2s }
  Hide:
    noticeable: false
    transitions: { to: Rest, after: 0.4s }
  Blink:
    enter: { teleport: "[random(-15.0, 15.0), 0, random(-15.0, 15.0)]" }
    transitions: { to: Rest, after: 1 tick }
  Split:
    enter: [{ spawn: { kind: thief, at: "[random(-15.0, 15.0), 0, random(-15.0, 15.0)]" } }, remove])yaml";

inline constexpr const char* yard_door = R"yaml(
noticeable: false
states:
  Shut: { blocks: true, transitions: { to: Open, after: "random(0.2s, 1s)" } }
  Open: { transitions: { to: Shut, after: "random(0.2s, 1s)" } })yaml";

inline Files watched_yard() {
  Files files = level_game(R"(
  width: 50
  depth: 50
  boxes: { at: [-9, 0, 0], size: [8, 3, 0.5] }
  entities:
    door: { kind: door, at: [5, 0, 5], blocker: { size: [12, 3, 0.1] } })",
                           R"(spawn:
  - { kind: npc, at: anywhere, count: 150 }
  - { kind: thief, at: anywhere, count: 2 }
  - { kind: shutter, at: [8, 0, -12] }
  - { kind: cart, at: [-10, 0, 12] })",
                           yard_sentry);
  files = with_kind(files, "thief", "{}", yard_thief);
  files = with_kind(files, "door", "{}", yard_door);
  files = with_kind(files, "shutter", "{ box: [10, 3, 0.5], solid: true }", yard_door);
  return with_kind(files, "cart", "{ box: [6, 3, 2], solid: true }",
                   "\ndo: { patrol: { within: 5, speed: 4, wait: 1s } }");
}

}  // namespace statecast::test
