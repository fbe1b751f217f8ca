// What commands and senses write to an entity's variables, before it runs.
#include "model/field_id.h"
#include "world/world.h"

namespace statecast {

void World::write(Entity& entity, std::span<const VariableValue> values) {
  const Kind& kind = population_.kind_of(entity);
  Word* record = population_.record(entity).data();
  const Hash* keys = kind.field_keys.persistent.data();
  Hash sum = entity.field_sum;
  Reads written = 0;
  for (const VariableValue& value : values) {
    const Variable& variable = *value.variable;
    if (!variable.is_plain()) [[unlikely]] {
      written |= write_indirectly(entity, value);
      continue;
    }
    // Only the words that change are hashed.
    for (Slot slot = variable.slot; const Word given : value.words) {
      const Word word = variable.bounds.clamp(given);
      if (const Word old = std::exchange(record[slot], word); old != word) {
        sum += term_of(keys[slot], word) - term_of(keys[slot], old);
        written |= reads_slot(variable.slot);
      }
      ++slot;
    }
  }
  if (written == 0) return;

  set_field_sum(entity, sum);
  const AnimatorRules& rules = kind.animator_rules;
  if ((written & (rules.condition_reads | rules.pace_reads)) != 0) entity.has_idle_layers = false;
  if ((written & entity.watch) != 0) wake(entity);
  if (entity.kind == game().room) room_changed_ = true;
}

[[gnu::noinline]] Reads World::write_indirectly(Entity& entity, const VariableValue& value) {
  EntityRef self = self_of(entity);
  self.set(*value.variable, value.words);
  if (self.written() != 0) touch(entity);
  return self.written();
}

}  // namespace statecast
