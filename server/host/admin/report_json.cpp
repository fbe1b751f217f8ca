#include "host/admin/report_json.h"

#include <cmath>
#include <filesystem>

namespace statecast::admin {

Place place_in(const Game& game, const Place& place) {
  const std::filesystem::path file{place.file_name()};
  if (file.empty()) return place;
  return {Place::in_file(file.lexically_proximate(game.folder).generic_string()).file, place.line,
          place.column};
}

Json place_json(const Place& place) {
  return {{"file", place.file_name()}, {"line", place.line}, {"column", place.column}};
}

Json place_json(const Game& game, const Place& place) { return place_json(place_in(game, place)); }

Json point_json(const Vec3& point) {
  const auto metres = [](Fixed value) { return std::round(value.to_double() * 1000) / 1000; };
  return {metres(point.x), metres(point.y), metres(point.z)};
}

Json readings_json(std::span<const TransitionReport::Reading> readings) {
  return json_list(readings, [](const TransitionReport::Reading& reading) {
    return Json{{"name", reading.name}, {"value", reading.value}};
  });
}

Json candidates_json(const Behaviour& behaviour, std::span<const TransitionReport> candidates) {
  return json_list(candidates, [&](const TransitionReport& candidate) {
    return Json{{"transition", transition_id(behaviour, *candidate.transition)},
                {"verdict", candidate.verdict},
                {"readings", readings_json(candidate.readings)}};
  });
}

}  // namespace statecast::admin
