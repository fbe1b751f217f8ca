#include "host/rooms/room_spec.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "net/auth/host_name.h"
#include "system/entropy.h"

namespace statecast::rooms {

RoomSpec RoomSpec::draw(std::string name, NamedArguments parameters,
                        std::optional<std::uint64_t> seed) {
  // A seed of 53 bits passes unharmed through any reader of JSON.
  return {std::move(name), fmt::format("{:016x}", access::random_bits()),
          seed.value_or(access::random_bits() >> 11), std::move(parameters)};
}

RoomSpec RoomSpec::rewind_of(const RoomSpec& live) {
  // No client can ask for a name with a "~" in it.
  RoomSpec spec = draw(live.name + '~' + random_name());
  spec.is_rewind = true;
  return spec;
}

std::string random_name() {
  constexpr std::string_view alphabet = "23456789abcdefghjkmnpqrstvwxyz";
  std::string name;
  for (std::uint64_t bits = access::random_bits(); name.size() < 8; bits /= alphabet.size())
    name += alphabet[bits % alphabet.size()];
  return name;
}

bool is_room_name(std::string_view name) {
  return name.size() <= limits::room_name_bytes &&
         access::is_made_of(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
}

}  // namespace statecast::rooms
