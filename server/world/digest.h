// An entity's part of the world's hash. It is a sum over the entity's fields, so it does not depend
// on their order, and a change to one field can be hashed alone.
#pragma once

#include "world/fields.h"

namespace statecast {

/// The sum of `term_of` over `each_field`, by way of the kind's `FieldKeys`.
Hash sum_of_fields(const World& world, const Entity& entity);

}  // namespace statecast
