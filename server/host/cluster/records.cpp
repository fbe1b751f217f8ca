#include "host/cluster/records.h"

namespace statecast::cluster {
namespace {

NamedArguments parameters_in(const Json& json) {
  return arguments_of(json.at("parameters")).value_or(NamedArguments{});
}

Json simulation_json(const Simulation& simulation) {
  return {{"tick_rate", simulation.tick_rate},
          {"version", simulation.version},
          {"extensions", simulation.extensions}};
}

Simulation simulation_in(const Json& json) {
  const auto found = json.find("simulation");
  if (found == json.end()) return {};
  return {found->at("tick_rate"), found->at("version"), found->at("extensions")};
}

}  // namespace

std::string write(const NodeRecord& node) {
  return text_of({{"url", node.url},
                  {"max_rooms", node.max_rooms},
                  {"simulation", simulation_json(node.simulation)}});
}

std::string write(const RoomRecord& room) {
  Json json{{"id", room.spec.id},
            {"seed", room.spec.seed},
            {"parameters", json_of(room.spec.parameters)},
            {"simulation", simulation_json(room.simulation)}};
  if (room.revision != 0) json["revision"] = room.revision;
  if (room.from) json["from"] = {{"file", room.from->file}, {"tick", room.from->tick.number}};
  return text_of(json);
}

std::string write(const rooms::RoomListing& listing) {
  return text_of({{"players", listing.players},
                  {"max_players", listing.max_players},
                  {"parameters", json_of(listing.parameters)}});
}

NodeRecord read_node(const Entry& entry) {
  const Json json = Json::parse(*entry.value);
  return {json.at("url"), json.at("max_rooms"), simulation_in(json)};
}

RoomRecord read_room(const Entry& entry) {
  const Json json = Json::parse(*entry.value);
  RoomRecord room{{name_of(entry), json.at("id"), json.at("seed"), parameters_in(json)},
                  json.value("revision", entry.created),
                  std::nullopt,
                  simulation_in(json)};
  if (const auto from = json.find("from"); from != json.end())
    room.from = {from->at("file"), Tick{from->at("tick").get<std::uint32_t>()}};
  return room;
}

rooms::RoomListing read_listing(const Entry& entry) {
  const Json json = Json::parse(*entry.value);
  return {name_of(entry), json.at("players"), json.at("max_players"), parameters_in(json)};
}

}  // namespace statecast::cluster
