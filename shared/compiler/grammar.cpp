#include "compiler/grammar.h"

#include <algorithm>
#include <array>

namespace statecast::grammar {
namespace {

constexpr bool required = true;

template <std::size_t a, std::size_t b>
constexpr std::array<Key, a + b> joined(const std::array<Key, a>& first,
                                        const std::array<Key, b>& second) {
  std::array<Key, a + b> keys{};
  std::ranges::copy(second, std::ranges::copy(first, keys.begin()).out);
  return keys;
}

constexpr Key define_key{"define", "{value}", "named expressions, such as \"halved(n): n // 2\""};
constexpr Key actions_key{"actions", "{[action]}", "named actions, such as \"pay(price): [...]\""};
constexpr Key events_key{"events", "{{member_type}}",
                         "events that carry values, and the type of each value"};

constexpr auto library_keys = std::to_array<Key>({
    {"library", "text", "the library's name", required},
    define_key,
    actions_key,
    events_key,
});

constexpr auto table_keys = std::to_array<Key>({
    {"file", "text", "a CSV or YAML file"},
    {"rows", "value", "in place of a file: each row's key, and its cells"},
    {"columns", "{text|[text]}", "the types of columns; what their cells suggest unless given"},
    {"visible", "[text]", "the columns that clients are sent, beside the keys"},
});

constexpr auto level_parameter_keys = std::to_array<Key>({
    {"initial", "text", "the level that a room has unless it asks for another"},
    {"trusted", "flag", "false lets a client ask for any level"},
});

/// All that goes into a type.
constexpr auto member_keys = std::to_array<Key>({
    {"type", "member_type", "what it holds", required},
    {"choices", "[text]", "the values of an enum"},
    {"kind", "[text]", "the kinds that an entity may be of"},
    {"key", "member_type", "the type of a map's keys"},
    {"of", "member_type", "the type of a list's or a map's elements"},
    {"max", "expression",
     "the most that a number can be, the bytes of a long text, or the elements of a list or a map"},
});

constexpr auto game_keys = std::to_array<Key>({
    {"game", "text", "the game's name", required},
    {"settings", "settings", "settings of the engine"},
    {"parameters", "{type|[text]|field|level_parameter}",
     "constants that are chosen for each room as it opens"},
    {"tuning", "{value}", "constants that every file of the game can use"},
    {"tables", "{text|table}", "tables of constants, each from a CSV or YAML file"},
    define_key,
    actions_key,
    {"libraries", "[text]", "files of named expressions and actions that every file can use"},
    {"level", "level", "the ground, and named points and routes on it"},
    {"levels", "{level}", "in place of \"level\": several, of which each room has one"},
    {"inputs", "{control_type}", "the controls that players have"},
    events_key,
    {"messages", "{message}", "events that clients may send"},
    {"kinds", "{text|kind}", "each kind of entity and its behaviour file", required},
    {"room", "text", "the behaviour file of the room itself"},
    {"players", "players", "the entity that a client gets when it joins"},
    {"spawn", "[placement]", "the entities that are there from the start"},
});

constexpr auto settings_keys = std::to_array<Key>({
    {"tick_rate", "expression", "ticks per second; 30 unless given"},
    {"send_interval", "expression", "ticks between frames to clients; 1 unless given"},
    {"view_radius", "expression", "how far a client sees, in metres; 50 unless given"},
    {"position_tolerance", "expression",
     "how far off a client's positions may be; 0.05 m unless given"},
    {"yaw_tolerance", "expression", "how far off a client's yaws may be; 2 degrees unless given"},
    {"gravity", "expression", "metres per second squared; 20 unless given"},
    {"friction", "expression",
     "how fast the ground slows an impulse, in metres per second squared; 20 unless given"},
    {"paths_per_tick", "expression", "the most searches for a path on one tick; 32 unless given"},
    {"max_players", "expression", "the most clients in the room; 1000 unless given"},
    {"client_bytes_per_second", "expression", "each client's budget; 256000 unless given"},
    {"max_rewind", "expression", "how far back a player's hits are judged; 0.4s unless given"},
    {"resume_grace", "expression", "how long a lost player waits for its client; 10s unless given"},
    {"max_spawned", "expression",
     "the most entities at once that actions have spawned; 10000 unless given"},
});

constexpr auto level_keys = std::to_array<Key>({
    {"include", "text", "a file with the keys of a level, to start from"},
    {"tiles", "tiles", "a Tiled map, which makes the level 2D"},
    {"width", "expression", "metres along X; 1000 unless given"},
    {"depth", "expression", "metres along Z; 1000 unless given"},
    {"centre", "expression",
     "the middle of the level; the origin, unless its solids are far from that"},
    {"boxes", "[box]", "solid boxes"},
    {"ramps", "[ramp]", "solid slopes"},
    {"mesh", "text", "a glTF model, all of whose triangles are solid"},
    {"ground", "flag", "there is flat ground at height 0; so unless there is a mesh"},
    {"points", "{expression}", "places that expressions can name as level.NAME"},
    {"entities", "{named_entity}", "entities that expressions can name as level.NAME"},
    {"routes", "{[expression]}", "lists of points to patrol"},
    {"spawn", "[placement]", "the entities that are in this level from the start"},
    {"links", "[link]", "jumps, drops and ladders that paths may take"},
});

constexpr auto tiles_keys = std::to_array<Key>({
    {"file", "text", "a Tiled map, as TMX or JSON", required},
    {"view", "view", "how the map is seen; from the top unless given"},
    {"tile_size", "expression", "the width of a tile in metres; 1 unless given"},
    {"solid", "[text]", "the layers whose tiles and objects are solid"},
    {"solid_property", "text", "a property that makes a tile solid in any layer"},
    {"solid_shapes", "flag",
     "tiles with collision shapes are solid in any layer; so unless other keys say what is solid"},
    {"one_way", "[text]", "the layers that are solid only from above, in a side view"},
    {"see_through", "[text]", "the layers that stop bodies, but not sight or projectiles"},
});

constexpr Key colour_key{"colour", "text", "six hex digits, for clients"};

constexpr auto box_keys = std::to_array<Key>({
    {"at", "expression", "the middle of its underside", required},
    {"size", "expression", "metres along X, Y and Z", required},
    {"yaw", "expression", "degrees by which it is turned"},
    colour_key,
});

constexpr auto ramp_keys = std::to_array<Key>({
    {"from", "expression", "the middle of one end of its surface", required},
    {"to", "expression", "the middle of the other", required},
    {"width", "expression", "metres", required},
    colour_key,
});

constexpr auto link_keys = std::to_array<Key>({
    {"type", "link_type", "how it is taken", required},
    {"from", "expression", "where to stand at its start", required},
    {"to", "expression", "where to stand at its end", required},
    {"both_ways", "flag", "it is also taken backwards; so for all but a drop, unless given"},
});

constexpr auto body_keys = std::to_array<Key>({
    {"radius", "expression", "metres; 0.4 unless given"},
    {"height", "expression", "metres; 1.8 unless given"},
    {"box", "expression", "in place of a cylinder, metres along its own X, Y and Z"},
    {"step", "expression", "the most metres that it walks up or down; 0.45 unless given"},
    {"slope", "expression", "the steepest that it stands on, in degrees; 45 unless given"},
    {"gravity", "expression", "metres per second squared, or 0 to float; the game's unless given"},
    {"solid", "flag", "it blocks other bodies, and a box carries those that stand on it"},
    {"one_way", "flag", "a box that is solid only from above"},
    {"links", "[link_type]", "the links that its paths may take; all unless given"},
});

constexpr auto kind_keys = std::to_array<Key>({
    {"behaviour", "text", "a behaviour file", required},
    {"tuning", "{value}", "values in place of the file's own tuning"},
    {"body", "body", "its size, and how it collides"},
    {"model", "text", "a .glb file, for the game page to draw in place of its own figure"},
    {"hide", "[text]", "the names of the model's nodes that are not drawn"},
    {"look", "look", "a plain shape, for the game page to draw if there is no model"},
    {"always_in_view", "flag", "every client sees it, however far away"},
});

constexpr auto look_keys = std::to_array<Key>({
    {"shape", "shape", "a figure unless given"},
    {"size", "expression", "metres along its own X, Y and Z"},
    colour_key,
    {"opacity", "expression", "from 0 to 1; 1 unless given"},
});

constexpr auto field_keys = joined(
    member_keys,
    std::to_array<Key>({
        {"initial", "expression", "its value if a client gives none"},
        {"min", "expression", "the least that a number can be, or the fewest characters of text"},
        {"trusted", "flag", "of a parameter: only a signed token can give it"},
    }));

constexpr auto message_keys = std::to_array<Key>({
    {"with", "{type|[text]|field}", "the values that it carries"},
    {"to", "receiver", "who gets it; the sender's own entity unless given"},
    {"per_second", "expression", "how often a client may send it; 5 unless given"},
    {"burst", "expression", "how many may come at once; a second's worth unless given"},
});

constexpr auto place_keys = std::to_array<Key>({
    {"at", "expression", "a point, or \"anywhere\" to spread them over the level"},
    {"yaw", "expression", "degrees; 0 faces +Z and 90 faces +X"},
    {"with", "{value}", "first values of its variables"},
});

constexpr Key kind_key{"kind", "text", "one of the game's kinds", required};

constexpr auto players_keys = joined(
    std::to_array<Key>({
        {"parameters", "{type|[text]|field}",
         "what a client may say as it joins; read them as join.NAME"},
        {"kind", "text", "one of the game's kinds, or an expression that picks one", required},
        {"predict", "flag",
         "a client may have its player's behaviour and variables, to run them ahead"},
    }),
    place_keys);

constexpr auto placement_keys =
    joined(std::to_array<Key>({kind_key, {"count", "expression", "how many; 1 unless given"}}),
           place_keys);

constexpr auto named_entity_keys = joined(
    std::to_array<Key>(
        {kind_key,
         {"blocker", "blocker", "a box that is solid while the entity is in a state that blocks"}}),
    place_keys);

constexpr auto blocker_keys = std::to_array<Key>({
    {"size", "expression", "metres along its own X, Y and Z", required},
    colour_key,
});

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

constexpr auto animator_keys = std::to_array<Key>({
    {"animator", "text", "the animator's name"},
    {"include", "text",
     "an animator file or a Unity controller, which this one adds to and changes"},
    {"model", "text", "a glTF model, whose animations give clips their lengths"},
    {"sheet", "text", "a sprite sheet, as Aseprite exports it to JSON; each tag is a clip"},
    {"faces", "facing", "the way that its art faces, in clips with no facings"},
    {"frame_rate", "expression", "frames a second, for clips whose length is given in frames"},
    {"parameters", "{parameter_type|parameter}", "what steers it; clients see them all"},
    {"clips", "{clip}", "the animations that clients have"},
    {"layers", "{layer|synced_layer}", "state machines that each play one motion at a time"},
});

constexpr auto weight_keys = std::to_array<Key>({
    {"initial", "expression", "its first value"},
    {"follows", "expression|{expression}",
     "a value of the entity that it always has, or its value in each of the behaviour's states"},
    {"damping", "expression", "how long a float takes to glide to each new value"},
});

constexpr auto parameter_keys = joined(
    std::to_array<Key>({{"type", "parameter_type", "what it holds", required}}), weight_keys);

constexpr auto clip_keys = std::to_array<Key>({
    {"length", "expression", "how long it plays"},
    {"animation", "text", "its name in the model or the sheet; the clip's own name unless given"},
    {"facings", "facings",
     "its animation for each way of facing; left and right mirror each other"},
    {"faces", "facing", "the way that its one animation faces, in place of the animator's"},
    {"frames", "expression", "its length in frames, if neither \"length\" nor the model gives it"},
    {"loop", "flag", "it starts again at its end"},
    {"events", "{[expression|event_frame]}",
     "names, each with its times, percentages of the length, or frames"},
    {"root_motion", "flag", "it moves its entity as its root moves; so if it has a \"root_path\""},
    {"root_path", "[root_key]", "where its root is over time, in place of the model's"},
});

/// In the order of `Facing`.
constexpr auto facings_keys = std::to_array<Key>({
    {"down", "text", "the animation at yaw 0"},
    {"down_right", "text", "the animation at yaw 45"},
    {"right", "text", "the animation at yaw 90"},
    {"up_right", "text", "the animation at yaw 135"},
    {"up", "text", "the animation at yaw 180"},
    {"up_left", "text", "the animation at yaw 225"},
    {"left", "text", "the animation at yaw 270"},
    {"down_left", "text", "the animation at yaw 315"},
});

constexpr auto event_frame_keys = std::to_array<Key>({
    {"frame", "expression", "a frame that the clip plays; its first is 1", required},
});

constexpr auto root_key_keys = std::to_array<Key>({
    {"at", "expression", "a time, or a percentage of the clip's length", required},
    {"x", "expression", "metres to the entity's left; 0 unless given"},
    {"z", "expression", "metres ahead of the entity; 0 unless given"},
});

/// What a whole layer has in common with a machine inside it.
constexpr auto group_keys = std::to_array<Key>({
    {"states", "{animator_state|animator_machine}", "the states and machines inside it", required},
    {"initial", "text", "the state to start in if no entry holds; the first unless given"},
    {"entry", "[branch]", "where to start; the first that holds is taken"},
    {"transitions", "[animator_transition]",
     "transitions from any state inside it; they can cut into a fade"},
});

constexpr auto layer_look_keys = std::to_array<Key>({
    {"weight", "expression|weight", "how much it counts, from 0 to 1; 1 unless given"},
    {"additive", "flag", "it adds to the layers before it instead of replacing them"},
    {"mask", "[text]|mask", "the bones that it moves; all unless given"},
});

constexpr auto layer_keys = joined(group_keys, layer_look_keys);

constexpr auto synced_layer_keys = joined(
    std::to_array<Key>({
        {"sync", "text", "the layer whose states and clocks it shares", required},
        {"motions", "{motion}", "what it plays in each of those states; nothing unless given"},
        {"timing", "flag", "its motions count towards the states' lengths, by its weight"},
    }),
    layer_look_keys);

constexpr auto mask_keys = std::to_array<Key>({
    {"parts", "[body_part]", "parts of a humanoid"},
    {"bones", "[text]", "bones, each with all that is below it"},
    {"except", "[text]", "bones below those that are left out, each with all that is below it"},
});

constexpr auto animator_machine_keys = joined(
    group_keys, std::to_array<Key>(
                    {{"then", "[branch]", "where its exit leads; the first that holds is taken"}}));

constexpr auto motion_keys = std::to_array<Key>({
    {"clip", "text", "the clip to play"},
    {"blend", "blend", "a blend of motions to play instead of a clip"},
    {"empty", "flag", "it plays nothing, and lets the layers before it show"},
});

constexpr auto animator_state_keys = joined(
    motion_keys,
    std::to_array<Key>({
        {"speed", "expression", "how fast it plays, or backwards if negative; 1 unless given"},
        {"cycle_offset", "expression", "a number or a float parameter: loops added to its time"},
        {"time", "expression", "a float parameter that places the motion, from 0 to 1"},
        {"transitions", "[animator_transition]", "ways out of it"},
    }));

constexpr auto branch_keys = std::to_array<Key>({
    {"to", "text", "the state to play, or the machine to enter"},
    {"exit", "flag", "it leaves the machine around it, in place of going to a state"},
    {"when", "expression", "a condition that must hold"},
});

constexpr auto animator_transition_keys = joined(
    branch_keys,
    std::to_array<Key>({
        {"exit_time", "expression", "the point of the motion at which it is tried; 1 is the end"},
        {"fade", "expression", "a time, or a percentage of the state it leaves; none unless given"},
        {"offset", "expression", "how much of its destination to skip; 1 is a whole loop"},
        {"interrupted_by", "interruption", "whose transitions may cut into its fade"},
        {"ordered", "flag", "false lets transitions that come after it interrupt it too"},
        {"priority", "expression", "the highest is tried first; 0 unless given"},
        {"reenter", "flag", "from any state, it may restart the state that is playing"},
    }));

constexpr auto blend_keys = std::to_array<Key>({
    {"type", "blend_type", "how it weighs its motions; linear unless given"},
    {"by", "[text]", "the float parameter that picks between the motions, or the two"},
    {"motions", "[blend_child]", "the motions; in a linear blend, by rising \"at\"", required},
});

constexpr auto blend_child_keys = joined(
    std::to_array<Key>({
        {"at", "[expression]", "the value, or the point, at which it plays alone"},
        {"weight", "expression", "in a direct blend: a float parameter or a number"},
        {"speed", "expression", "how fast it plays, or backwards if negative; 1 unless given"},
        {"cycle_offset", "expression", "loops added to its time"},
    }),
    motion_keys);

}  // namespace

const Form game{"game", "a game", game_keys};
const Form library{"library", "a library", library_keys};
const Form table{"table", "a table", table_keys};
const Form level_parameter{"level_parameter", "the parameter \"level\"", level_parameter_keys};
const Form member{"member", "a type", member_keys};
const Form settings{"settings", "\"settings\"", settings_keys};
const Form level{"level", "a level", level_keys};
const Form tiles{"tiles", "\"tiles\"", tiles_keys};
const Form box{"box", "a box", box_keys};
const Form ramp{"ramp", "a ramp", ramp_keys};
const Form link{"link", "a link", link_keys};
const Form body{"body", "a body", body_keys};
const Form kind{"kind", "a kind", kind_keys};
const Form players{"players", "\"players\"", players_keys};
const Form placement{"placement", "a spawn", placement_keys};
const Form named_entity{"named_entity", "an entity of the level", named_entity_keys};
const Form blocker{"blocker", "a blocker", blocker_keys};
const Form look{"look", "a look", look_keys};
const Form message{"message", "a message", message_keys};
const Form field{"field", "a value from a client", field_keys};
const Form behaviour{"behaviour", "a behaviour", behaviour_keys};
const Form variable{"variable", "a variable", variable_keys};
const Form state{"state", "a state", state_keys};
const Form transition{"transition", "a transition", transition_keys};
const Form animator{"animator", "an animator", animator_keys};
const Form parameter{"parameter", "a parameter", parameter_keys};
const Form clip{"clip", "a clip", clip_keys};
const Form facings{"facings", "\"facings\"", facings_keys};
const Form event_frame{"event_frame", "the frame of an event", event_frame_keys};
const Form root_key{"root_key", "a key of a root path", root_key_keys};
const Form layer{"layer", "a layer", layer_keys};
const Form synced_layer{"synced_layer", "a synced layer", synced_layer_keys};
const Form weight{"weight", "a layer's weight", weight_keys};
const Form mask{"mask", "a mask", mask_keys};
const Form animator_machine{"animator_machine", "an animator's machine", animator_machine_keys};
const Form animator_state{"animator_state", "an animator's state", animator_state_keys};
const Form animator_transition{"animator_transition", "an animator's transition",
                               animator_transition_keys};
const Form branch{"branch", "a branch", branch_keys};
const Form motion{"motion", "a motion", motion_keys};
const Form blend{"blend", "a blend", blend_keys};
const Form blend_child{"blend_child", "a motion of a blend", blend_child_keys};

std::span<const Form* const> forms() {
  static constexpr std::array all{
      // Of a game.
      &game, &library, &table, &level_parameter, &member, &settings, &level, &tiles, &box, &ramp,
      &link, &body, &kind, &players, &placement, &named_entity, &blocker, &look, &message, &field,
      // Of a behaviour.
      &behaviour, &variable, &state, &transition,
      // Of an animator.
      &animator, &parameter, &clip, &facings, &event_frame, &root_key, &layer, &synced_layer,
      &weight, &mask, &animator_machine, &animator_state, &animator_transition, &branch, &motion,
      &blend, &blend_child};
  return all;
}

const Choices type{"type",
                   {"float", "int", "bool", "trigger", "enum", "vector", "entity", "text", "route",
                    "kind", "level", "list", "map"}};
const Choices parameter_type{"parameter_type", {"float", "int", "bool", "trigger"}};
const Choices control_type{"control_type", {"button", "axis", "stick", "angle", "point", "entity"}};
const Choices history{"history", {"shallow", "deep"}};
const Choices visibility{"visibility", {"all", "team", "owner", "nobody"}};
const Choices receiver{"receiver", {"player", "room"}};
const Choices shape{"shape", {"figure", "box", "sphere", "cylinder"}};
const Choices view{"view", {"top", "side"}};
const Choices link_type{"link_type", {"jump", "drop", "ladder"}};
const Choices facing{"facing", names_of(facings_keys, &Key::name)};
// The Unity importer needs these three in the order of m_BlendType, m_InterruptionSource, m_Mask.
const Choices blend_type{"blend_type",
                         {"linear", "simple_directional", "freeform_directional",
                          "freeform_cartesian", "direct", "normalised_direct"}};
const Choices interruption{
    "interruption",
    {"none", "source", "destination", "source_then_destination", "destination_then_source"}};
const Choices body_part{
    "body_part",
    {"root", "body", "head", "left_leg", "right_leg", "left_arm", "right_arm", "left_fingers",
     "right_fingers", "left_foot_ik", "right_foot_ik", "left_hand_ik", "right_hand_ik"}};

std::span<const Choices* const> choices() {
  static constexpr std::array all{
      &type,       &parameter_type, &control_type, &history,   &visibility, &receiver, &shape,
      &blend_type, &interruption,   &body_part,    &link_type, &facing,     &view};
  return all;
}

}  // namespace statecast::grammar
