// The keys of a game's own file, its levels, its libraries and its tables.
#include "compiler/grammar/keys.h"

namespace statecast::grammar {
namespace {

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

const Choices control_type{"control_type", {"button", "axis", "stick", "angle", "point", "entity"}};
const Choices receiver{"receiver", {"player", "room"}};
const Choices shape{"shape", {"figure", "box", "sphere", "cylinder"}};
const Choices view{"view", {"top", "side"}};
const Choices link_type{"link_type", {"jump", "drop", "ladder"}};

}  // namespace statecast::grammar
