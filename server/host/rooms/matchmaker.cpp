#include "host/rooms/matchmaker.h"

#include "net/auth/join_error.h"
#include "net/http/json.h"

namespace statecast::rooms {
namespace {

using access::Outcome;
using access::Refusal;
using access::RoomLocation;
using access::RoomRequest;

[[noreturn]] void refuse_for(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const ArgumentError& error) {
    throw Refusal{Outcome::BadParameters, error.what()};
  } catch (...) {
    throw Refusal{Outcome::Unavailable, "the room did not open; the server's log says why"};
  }
}

NamedArguments chosen_by(const RoomRequest& wish) {
  NamedArguments chosen = wish.trusted_parameters;
  chosen.insert(wish.parameters.begin(), wish.parameters.end());
  return chosen;
}

}  // namespace

std::optional<RoomLocation> Matchmaker::find(RoomRequest& wish) {
  const bool wants_any = wish.room == access::any_room && wish.resume_key.empty();
  if (!wants_any && !is_room_name(wish.room)) {
    throw Refusal{Outcome::BadParameters,
                  fmt::format("a room's name has 1 to {} of the letters a to z, digits, - and _",
                              limits::room_name_bytes)};
  }
  if (!cluster_.may_serve()) return std::nullopt;
  return wants_any ? find_seat(wish) : find_named(wish);
}

NamedArguments Matchmaker::parameters_of(const RoomRequest& wish) const {
  const Variants& variants = rooms_.variants();
  try {
    for (const PayloadField& field : variants.base()->game->parameters) {
      if (field.is_trusted && wish.parameters.contains(field.name))
        throw ArgumentError{
            fmt::format("only a signed token can give {}", quoted_name(field.name))};
    }
    return variants.complete(chosen_by(wish));
  } catch (const ArgumentError& error) {
    throw Refusal{Outcome::BadParameters, fmt::format("the room's parameters: {}", error.what())};
  }
}

void Matchmaker::check_signed_parameters(const RoomRequest& wish, const Game& game) const {
  if (wish.trusted_parameters.empty()) return;
  // Both as a game holds them, so that 0.1 equals 0.1 although it has been rounded.
  const NamedArguments wanted = parameters_of(wish);
  const NamedArguments actual = rooms::parameters_of(game);
  std::vector<std::string> differences;
  for (const auto& [name, value] : wish.trusted_parameters) {
    const auto held = actual.find(name);
    if (held != actual.end() && held->second == wanted.at(name)) continue;
    differences.push_back(fmt::format(
        "{} is {} in the token, but {} in the room", quoted_name(name), text_of(json_of(value)),
        held == actual.end() ? "missing" : text_of(json_of(held->second))));
  }
  if (differences.empty()) return;
  throw Refusal{Outcome::BadParameters, fmt::format("the room is open with other parameters: {}",
                                                    fmt::join(differences, "; "))};
}

std::optional<RoomLocation> Matchmaker::find_seat(RoomRequest& wish) {
  const NamedArguments wanted = parameters_of(wish);
  // The fullest, so that a game starts soon; and one that is here, before one that is not.
  std::optional<Listing> best;
  const auto consider = [&](const Listing& room) {
    if (is_listed(room.name) && room.players < room.max_players && room.parameters == wanted &&
        (!best || room.players > best->players))
      best = room;
  };
  for (const auto& [name, tenant] : rooms_.tenants()) {
    // Of those that are opening, only the ones that matchmaking opened are known to be empty.
    if (tenant.venue || tenant.awaited_by > 0) consider(listing_of(tenant, rooms_));
  }
  if (!best && !wish.was_redirected) cluster_.each_other_room(consider);
  // That node knows better which of its seats are free, so the choice stays open.
  if (best && !best->node.empty()) return RoomLocation{wish.room, best->node};

  const std::string name = best ? best->name : random_name();
  if (auto elsewhere = best ? std::nullopt : open(wish, name)) return elsewhere;
  wish.room = name;
  Tenant& tenant = *rooms_.find(name);
  if (!tenant.venue) ++tenant.awaited_by;
  return enter(tenant, wish);
}

std::optional<RoomLocation> Matchmaker::find_named(const RoomRequest& wish) {
  const bool is_new = wish.resume_key.empty();
  // Even where they make no difference, so that a mistake shows every time.
  if (is_new) parameters_of(wish);
  if (Tenant* tenant = rooms_.find(wish.room)) return enter(*tenant, wish);
  if (const auto node = cluster_.node_of(wish.room))
    return node->empty() ? std::nullopt : std::optional{RoomLocation{wish.room, *node}};
  if (!is_new) throw Refusal{Outcome::Expired, "the room has closed"};
  if (const auto failure = rooms_.failure_to_open(wish.room)) refuse_for(failure);
  return open(wish, wish.room);
}

std::optional<RoomLocation> Matchmaker::enter(Tenant& tenant, const RoomRequest& wish) {
  if (!tenant.venue || tenant.failure) return std::nullopt;
  if (!wish.resume_key.empty() && !tenant.venue->room().can_resume(wish.resume_key))
    throw Refusal{Outcome::Expired, "the player has left the game; join it again"};
  check_signed_parameters(wish, tenant.venue->world().game());
  return RoomLocation{.room = wish.room, .nodes = cluster_.nodes(), .room_id = tenant.charter.id};
}

std::optional<RoomLocation> Matchmaker::open(const RoomRequest& wish, const std::string& name) {
  // One that has been redirected is not sent on for a small difference of opinion.
  const bool may_stay = wish.was_redirected && !rooms_.is_full();
  if (std::string node = may_stay ? "" : cluster_.lightest_node(); !node.empty())
    return RoomLocation{wish.room, std::move(node)};
  const bool is_main = name == access::main_room;
  if (rooms_.is_full() && !is_main)
    throw Refusal{Outcome::Full, "there are as many rooms as there may be; try again later"};
  const Charter charter = Charter::draw(name, is_main ? NamedArguments{} : chosen_by(wish));
  cluster_.open(charter).parameters = rooms_.variants().complete(charter.parameters);
  return std::nullopt;
}

std::vector<Listing> Matchmaker::list() const {
  std::vector<Listing> listings;
  for (const auto& [name, tenant] : rooms_.tenants()) {
    if (tenant.venue) listings.push_back(listing_of(tenant, rooms_));
  }
  cluster_.each_other_room([&](const Listing& listing) { listings.push_back(listing); });
  std::ranges::sort(listings, {}, &Listing::name);
  return listings;
}

}  // namespace statecast::rooms
