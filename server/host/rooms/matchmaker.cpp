#include "host/rooms/matchmaker.h"

#include "net/auth/join_error.h"
#include "net/http/json.h"

namespace statecast::rooms {
namespace {

using access::JoinError;
using access::Outcome;
using access::RoomLocation;
using access::RoomRequest;

[[noreturn]] void refuse_for(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const ArgumentError& error) {
    throw JoinError{Outcome::BadParameters, error.what()};
  } catch (...) {
    throw JoinError{Outcome::Unavailable, "the room did not open; the server's log says why"};
  }
}

}  // namespace

std::optional<RoomLocation> Matchmaker::find(RoomRequest& request) {
  const bool wants_any = request.room == access::any_room && request.resume_key.empty();
  if (!wants_any && !is_room_name(request.room)) {
    throw JoinError{Outcome::BadParameters,
                    fmt::format("a room's name has 1 to {} of the letters a to z, digits, - and _",
                                limits::room_name_bytes)};
  }
  if (is_closed_) {
    if (std::string node = cluster_.lightest_node(); !node.empty())
      return RoomLocation{request.room, std::move(node)};
    throw JoinError{Outcome::Unavailable, "the server is stopping"};
  }
  if (!cluster_.may_serve()) return std::nullopt;
  return wants_any ? find_seat(request) : find_named(request);
}

NamedArguments Matchmaker::chosen_by(const RoomRequest& request) const {
  NamedArguments chosen = request.trusted_parameters;
  chosen.insert(request.parameters.begin(), request.parameters.end());
  for (const PayloadField& field : rooms_.variants().base()->game->parameters) {
    const auto inherited = request.inherited_parameters.find(field.name);
    // A default is left out, so that the room follows a reload that changes it.
    if (inherited != request.inherited_parameters.end() &&
        inherited->second != to_argument(field.type, field.initial))
      chosen.insert(*inherited);
  }
  return chosen;
}

NamedArguments Matchmaker::parameters_of(const RoomRequest& request) const {
  const GameVariants& variants = rooms_.variants();
  try {
    for (const PayloadField& field : variants.base()->game->parameters) {
      if (field.is_trusted && request.parameters.contains(field.name))
        throw ArgumentError{
            fmt::format("only a signed token can give {}", quoted_name(field.name))};
    }
    return variants.complete(chosen_by(request));
  } catch (const ArgumentError& error) {
    throw JoinError{Outcome::BadParameters, fmt::format("the room's parameters: {}", error.what())};
  }
}

void Matchmaker::check_signed_parameters(const RoomRequest& request,
                                         const NamedArguments& actual) const {
  if (request.trusted_parameters.empty()) return;
  // Compare the values as a game holds them, so that 0.1 still equals 0.1 after rounding.
  const NamedArguments wanted = parameters_of(request);
  std::vector<std::string> differences;
  for (const auto& [name, value] : request.trusted_parameters) {
    const auto held = actual.find(name);
    if (held != actual.end() && held->second == wanted.at(name)) continue;
    differences.push_back(fmt::format(
        "{} is {} in the token, but {} in the room", quoted_name(name), text_of(json_of(value)),
        held == actual.end() ? "missing" : text_of(json_of(held->second))));
  }
  if (differences.empty()) return;
  throw JoinError{Outcome::BadParameters, fmt::format("the room is open with other parameters: {}",
                                                      fmt::join(differences, "; "))};
}

void Matchmaker::check_level(const RoomRequest& request, const NamedArguments& actual) const {
  const Game& game = *rooms_.variants().base()->game;
  const std::string name = "level";
  const auto field = std::ranges::find(game.parameters, name, &PayloadField::name);
  if (game.levels.empty() || !field->is_trusted || !actual.contains(name)) return;
  if (request.is_sent || !request.resume_key.empty() || request.trusted_parameters.contains(name) ||
      actual.at(name) == to_argument(field->type, field->initial))
    return;
  throw JoinError{Outcome::Unauthorized,
                  "only travel, or a signed token, can lead to the level of this room"};
}

std::optional<RoomLocation> Matchmaker::find_seat(RoomRequest& request) {
  const NamedArguments wanted = parameters_of(request);
  // Prefer the fullest room, so that a game starts soon, and a local room to a remote room.
  std::optional<RoomListing> best;
  const auto consider = [&](const RoomListing& room) {
    if (is_listed(room.name) && room.players < room.max_players && room.parameters == wanted &&
        (!best || room.players > best->players))
      best = room;
  };
  for (const auto& [name, slot] : rooms_.slots()) {
    // A room that is opening is known to be empty only if matchmaking opened it.
    const bool is_ready = slot.runner ? !rooms_.is_stalled(slot) : slot.awaited_by > 0;
    if (is_ready && !slot.closing && !slot.spec.is_rewind) consider(listing_of(slot, rooms_));
  }
  if (!best && !request.was_redirected) cluster_.each_other_room(consider);
  // That node knows its free seats better, so the client asks it for any room.
  if (best && !best->node.empty()) return RoomLocation{request.room, best->node};

  const std::string name = best ? best->name : random_name();
  if (auto elsewhere = best ? std::nullopt : open(request, name)) return elsewhere;
  request.room = name;
  RoomSlot& slot = *rooms_.find(name);
  if (!slot.runner) ++slot.awaited_by;
  return enter(slot, request);
}

std::optional<RoomLocation> Matchmaker::find_named(const RoomRequest& request) {
  const bool is_new = request.resume_key.empty();
  // Check the parameters even if the room is open, so that a mistake shows every time.
  if (is_new) parameters_of(request);
  if (RoomSlot* slot = rooms_.find(request.room)) return enter(*slot, request);
  if (const auto node = cluster_.node_of(request.room))
    return node->empty() ? std::nullopt : std::optional{RoomLocation{request.room, *node}};
  if (!is_new) throw JoinError{Outcome::Expired, "the room has closed"};
  if (const auto failure = rooms_.failure_to_open(request.room)) refuse_for(failure);
  return open(request, request.room);
}

std::optional<RoomLocation> Matchmaker::enter(RoomSlot& slot, const RoomRequest& request) {
  // A room that is stuck reads nothing, so more clients would only fill its inbox.
  if (!slot.is_open() || rooms_.is_stalled(slot)) return std::nullopt;
  if (!request.resume_key.empty() && !slot.runner->can_resume(request.resume_key))
    throw JoinError{Outcome::Expired, "the player has left the game; join it again"};
  check_signed_parameters(request, slot.parameters);
  check_level(request, slot.parameters);
  return RoomLocation{.room = request.room,
                      .nodes = cluster_.nodes(),
                      .room_id = slot.spec.id,
                      .parameters = slot.parameters};
}

std::optional<RoomLocation> Matchmaker::open(const RoomRequest& request, const std::string& name) {
  // Do not redirect a client twice just because two nodes disagree about which is lighter.
  const bool may_stay = request.was_redirected && !rooms_.is_full();
  if (std::string node = may_stay ? "" : cluster_.lightest_node(); !node.empty())
    return RoomLocation{request.room, std::move(node)};
  const bool is_main = name == access::main_room;
  if (rooms_.is_full() && !is_main)
    throw JoinError{Outcome::Full, "there are as many rooms as there may be; try again later"};
  const RoomSpec spec = RoomSpec::draw(name, is_main ? NamedArguments{} : chosen_by(request));
  cluster_.open(spec).parameters = rooms_.variants().complete(spec.parameters);
  return std::nullopt;
}

std::vector<RoomListing> Matchmaker::list() const {
  std::vector<RoomListing> listings;
  for (const auto& [name, slot] : rooms_.slots()) {
    if (slot.is_open_to_players()) listings.push_back(listing_of(slot, rooms_));
  }
  cluster_.each_other_room([&](const RoomListing& listing) { listings.push_back(listing); });
  std::ranges::sort(listings, {}, &RoomListing::name);
  return listings;
}

}  // namespace statecast::rooms
