// The keys of an animator: its parameters, clips, layers, states and blends.
#include "compiler/grammar/keys.h"

namespace statecast::grammar {
namespace {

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

const Choices parameter_type{"parameter_type", {"float", "int", "bool", "trigger"}};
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

}  // namespace statecast::grammar
