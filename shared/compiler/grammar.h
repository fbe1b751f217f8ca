// Every key of the game's files, with what it holds and what it is for. The loader accepts exactly
// these, and the JSON Schema is written from them. The keys of actions, activities and senses are
// in the vocabulary.
#pragma once

#include "document/fields.h"

namespace statecast::grammar {

extern const Form game, settings, level, tiles, box, ramp, link, body, kind, players, placement;
extern const Form library, table, level_parameter, member, named_entity, blocker, look, message,
    field;
extern const Form behaviour, variable, state, transition;
extern const Form animator, parameter, clip, facings, event_frame, root_key, layer, synced_layer,
    weight, mask;
extern const Form animator_machine, animator_state, animator_transition, branch;
extern const Form motion, blend, blend_child;

std::span<const Form* const> forms();

extern const Choices type, parameter_type, control_type, history, visibility;
extern const Choices receiver, shape, view, link_type;
extern const Choices blend_type, interruption, body_part, facing;

std::span<const Choices* const> choices();

}  // namespace statecast::grammar
