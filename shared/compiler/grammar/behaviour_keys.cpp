// The keys of a behaviour: its variables, its states and its transitions.
#include "compiler/grammar/keys.h"

namespace statecast::grammar {
namespace {

/// What a whole behaviour has in common with one of its states.
constexpr auto machine_keys = std::to_array<Key>({
    {"states", "{state}", "the states inside it"},
    {"initial", "[text]", "the state to start in; the first unless given"},
    {"initial_run", "[action]", "actions for when it starts in its initial state"},
    {"parallel", "flag", "all the states inside it are active at once"},
    {"transitions", "[transition]", "ways out of it, and out of every state inside it"},
    {"enter", "[action]", "actions on entry"},
    {"update", "[action]", "actions on every tick; they keep the entity awake"},
    {"exit", "[action]", "actions on exit"},
    {"do", "[activity]", "what it does while active; a list is a sequence"},
    {"rates", "{expression}", "floats that change by so much a second while it is active"},
    {"noticeable", "flag", "false hides the entity from senses while it is active"},
    {"blocks", "flag",
     "the entity's blocker, or its solid body, is solid only while such a state is active"},
    {"keep_apart", "expression",
     "metres to keep from others that ask the same, while it is active"},
    {"include", "text", "a behaviour file whose contents become part of it"},
    {"with", "{value}", "values in place of the included file's tuning"},
});

constexpr auto behaviour_keys = joined(
    std::to_array<Key>({
        {"behaviour", "text", "the behaviour's name", required},
        {"animator", "text|animator", "an animator or its file; its parameters become variables"},
        {"tuning", "{value}", "constants, which a variant may override"},
        define_key,
        actions_key,
        {"variables", "{type|variable}", "what each entity remembers"},
        {"senses", "{sense}", "what it notices, each under a name of your choice"},
        events_key,
    }),
    machine_keys);

constexpr auto state_keys = joined(
    machine_keys,
    std::to_array<Key>({
        {"final", "flag", "entering it completes its parent; at the top, it ends the machine"},
        {"history", "history", "it stands for what was active when its parent was last left"},
        {"min_time", "expression", "how long before any but a forced transition may leave it"},
        {"visible_to", "visibility", "which clients are told that it is active; all unless given"},
    }));

constexpr auto variable_keys = joined(
    member_keys, std::to_array<Key>({
                     {"initial", "value", "its first value"},
                     {"min", "expression", "the least that a number can be"},
                     {"on_when", "expression", "a condition that turns a bool on"},
                     {"off_when", "expression", "a condition that turns it off again"},
                     {"visible_to", "visibility", "which clients are sent it; nobody unless given"},
                     {"saved", "flag", "a player keeps it from one visit to the next"},
                 }));

constexpr auto transition_keys = std::to_array<Key>({
    {"to", "[text]", "the state to enter; without one, no state changes"},
    {"choose", "{expression}", "states and their weights, to enter one at random"},
    {"event", "[text]", "the events that set it off; without any, it is tried all the time"},
    {"when", "expression", "a condition that must hold"},
    {"for", "expression", "how long the condition must have held without a break"},
    {"after", "expression", "how long the state must have been active"},
    {"every", "expression", "it is tried at this interval from entering the state"},
    {"check_every", "expression", "it is tried at this interval, staggered across entities"},
    {"cooldown", "expression", "the least time between two takings, even if the state is left"},
    {"priority", "expression", "the highest is tried first; 0 unless given"},
    {"force", "flag", "it may leave states that have not had their min_time"},
    {"reenter", "flag", "it is taken even if its target is active, which then starts again"},
    {"internal", "flag", "as reenter, and it leaves all that is inside its own state, as in SCXML"},
    {"external", "flag", "as internal, and it leaves its own state too, as in SCXML"},
    {"repeat", "flag", "with no target and no event, it may be taken more than once in a tick"},
    {"run", "[action]", "actions between leaving and entering"},
});

}  // namespace

const Form behaviour{"behaviour", "a behaviour", behaviour_keys};
const Form variable{"variable", "a variable", variable_keys};
const Form state{"state", "a state", state_keys};
const Form transition{"transition", "a transition", transition_keys};

const Choices type{"type",
                   {"float", "int", "bool", "trigger", "enum", "vector", "entity", "text", "route",
                    "kind", "level", "list", "map"}};
const Choices history{"history", {"shallow", "deep"}};
const Choices visibility{"visibility", {"all", "team", "owner", "nobody"}};

}  // namespace statecast::grammar
