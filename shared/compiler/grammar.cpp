#include "compiler/grammar.h"

#include <array>

namespace statecast::grammar {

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

std::span<const Choices* const> choices() {
  static constexpr std::array all{
      &type,       &parameter_type, &control_type, &history,   &visibility, &receiver, &shape,
      &blend_type, &interruption,   &body_part,    &link_type, &facing,     &view};
  return all;
}

}  // namespace statecast::grammar
