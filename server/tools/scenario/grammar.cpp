#include "tools/scenario/grammar.h"

#include <array>

namespace statecast::scenario::forms {
namespace {

constexpr bool required = true;

constexpr auto scenario_keys = std::to_array<Key>({
    {"scenario", "text", "what it shows, as a sentence", required},
    {"seed", "text", "picks every random choice; 1 unless given"},
    {"set", "{text}", "overrides, as --set gives them; `spawn: none` leaves out the game's spawns"},
    {"from", "text|origin", "a recording to start from"},
    {"cast", "{role}", "the entities that it is about, by the names that it gives them"},
    {"always", "[expression]", "conditions that must hold on every tick"},
    {"never", "[expression]", "conditions that must hold on none"},
    {"steps", "[step]", "what happens and what is expected, in order"},
});

constexpr auto origin_keys = std::to_array<Key>({
    {"recording", "text", "its file, from this one's folder", required},
    {"at", "expression", "the time to start at; the recording's beginning unless given"},
    {"inputs", "flag", "whether the recorded players play on; true unless given"},
});

constexpr auto role_keys = std::to_array<Key>({
    {"join", "{expression}", "it is a new player, with these join parameters"},
    {"spawn", "text", "it is a new entity of this kind"},
    {"find", "text", "it is the first of this kind that has no other name, once there is one"},
    {"id", "text", "it is the entity with this id"},
    {"at", "expression", "where it stands"},
    {"yaw", "expression", "which way it faces, in degrees"},
    {"with", "{expression}", "values for its variables"},
    {"in", "text", "a state to force it into"},
});

constexpr auto step_keys = std::to_array<Key>({
    {"input", "{{expression}}", "sets players' controls, which then stay so"},
    {"tap", "{[text]}", "presses and releases players' buttons"},
    {"send", "sending", "sends an event, or a player's message"},
    {"set", "{expression}", "sets variables, each written as NAME.VARIABLE"},
    {"force", "{text}", "puts entities in states"},
    {"place", "{expression|spot}", "moves entities"},
    {"cast", "{role}", "brings in more entities"},
    {"drop", "[text]", "these players lose their connections"},
    {"resume", "[text]", "these players get them back"},
    {"remove", "[text]", "these players leave, or these entities are removed"},
    {"wait", "expression", "lets this much time pass"},
    {"expect", "[expression]", "conditions that must hold together"},
    {"states", "{[text]}", "states that entities must go through, in order"},
    {"within", "expression", "how long `expect` or `states` may take to come true"},
    {"for", "expression", "how long `expect` must then go on holding"},
    {"at", "expression", "the game's time at which this step happens"},
});

constexpr auto sending_keys = std::to_array<Key>({
    {"event", "text", "its name", required},
    {"to", "expression", "who gets it; a player's message goes where the game says"},
    {"from", "expression", "its sender; nobody unless given"},
    {"with", "{expression}", "the values that it carries"},
    {"refused", "flag|text", "the server must refuse this message: true, or words of its reason"},
});

constexpr auto spot_keys = std::to_array<Key>({
    {"at", "expression", "where it stands; where it is unless given"},
    {"yaw", "expression", "which way it faces; as it does unless given"},
});

}  // namespace

const Form scenario{"scenario", "a scenario", scenario_keys};
const Form origin{"origin", "a scenario's beginning", origin_keys};
const Form role{"role", "a member of the cast", role_keys};
const Form step{"step", "a step", step_keys};
const Form sending{"sending", "an event to send", sending_keys};
const Form spot{"spot", "a place", spot_keys};

std::span<const Form* const> all() {
  static constexpr std::array forms{&scenario, &origin, &role, &step, &sending, &spot};
  return forms;
}

}  // namespace statecast::scenario::forms
