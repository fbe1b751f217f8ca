// Turns a map's objects into points, routes and entities.
#include <cmath>
#include <set>

#include "content/tiled/conversion.h"

namespace statecast::tiled {
namespace {

using Role = TileMap::Object::Role;

/// The id of the object that a property refers to. Zero is none.
std::int64_t target_of(const Property& property) {
  return property.type == "object" ? parse_number<std::int64_t>(property.value).value_or(0) : 0;
}

class ObjectFinder {
 public:
  ObjectFinder(const Map& map, const Selection& selection, const TileMapRequest& request,
               Diagnostics& diagnostics)
      : map_(map), selection_(selection), request_(request), diagnostics_(diagnostics) {}

  std::vector<TileMap::Object> find() && {
    each_object([&](const Layer& /*layer*/, const Object& object) {
      if (selection_.kind_of(object).empty()) return;
      ++entities_named_[object.name];
      for (const auto& [key, property] : object.properties.all())
        targets_.insert(target_of(property));
    });
    targets_.erase(0);
    each_object([&](const Layer& layer, const Object& object) { add(layer, object); });
    name_objects();
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (found_[i].role == Role::Entity) add_properties(*sources_[i], found_[i]);
    }
    return std::move(found_);
  }

 private:
  void each_object(FunctionRef<void(const Layer&, const Object&)> visit) const {
    for (const Layer& layer : map_.layers) {
      for (const Object& object : layer.objects) visit(layer, object);
    }
  }

  void add(const Layer& layer, const Object& source) {
    TileMap::Object object{.kind = selection_.kind_of(source), .place = source.place};
    object.role = !object.kind.empty()    ? Role::Entity
                  : source.points.empty() ? Role::Point
                                          : Role::Route;
    object.is_blocker = object.role == Role::Entity && source.properties.says("blocker");
    object.name = name_of(source, object.role);
    if (object.role != Role::Entity) {
      warn_of_misspelt_kind(source);
      const bool is_wanted = !object.name.empty() && !selection_.surface_of(layer, source);
      if (!is_wanted && !targets_.contains(source.id)) return;
    }
    const auto in_map = [&](const Pixel& own) {
      return to_point(layer.offset + source.in_layer(own), source.place);
    };
    for (const Pixel& point : source.points) object.route.push_back(in_map(point));
    const double down = request_.view == Level::View::Side ? source.size.y : source.size.y / 2;
    object.position = object.route.empty() ? in_map(source.corner + Pixel{source.size.x / 2, down})
                                           : object.route.front();
    object.size = to_point(source.size, source.place);
    object.rotation = Fixed::ratio(std::llround(std::fmod(source.rotation, 360) * 1000), 1000);
    if (!is_within_map(object.position) ||
        !std::ranges::all_of(object.route, [&](const auto& point) { return is_within_map(point); }))
      return diagnostics_.warning(source.place,
                                  "this object is outside the map, so it is left out");
    indices_[source.id] = found_.size();
    found_.push_back(std::move(object));
    sources_.push_back(&source);
  }

  bool is_within_map(const TileMap::Point& point) const {
    const TileMap::Point end =
        to_point(map_.corner_of(map_.cells.width, map_.cells.height), request_.file.place);
    // A side view goes on above the map and below it.
    return map_.is_infinite ||
           (point.x >= 0 && point.x <= end.x &&
            (request_.view == Level::View::Side || (point.y >= 0 && point.y <= end.y)));
  }

  /// Its name may not be unique yet.
  std::string name_of(const Object& source, Role role) const {
    // The kind's own name, or one that several entities share, only labels them in the editor.
    const bool is_label =
        role == Role::Entity &&
        (entities_named_.at(source.name) > 1 || lower_case(source.name) == lower_case(source.type));
    if (is_label) return "";
    const bool is_marker = role != Role::Entity && tile_of(source.gid) == 0;
    std::string name = source.name.empty() && is_marker ? source.type : source.name;
    // No expression could quote a backtick.
    std::ranges::replace(name, '`', '\'');
    return abbreviated(printable(trimmed(name, " ")), limits::name_bytes - 16);
  }

  void name_objects() {
    std::set<std::string> taken;
    for (const TileMap::Object& object : found_) taken.insert(object.name);
    std::map<std::string, int> uses;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      std::string& name = found_[i].name;
      if (name.empty() && !found_[i].is_blocker && !targets_.contains(sources_[i]->id)) continue;
      const std::string stem = name.empty() ? fmt::format("object_{}", sources_[i]->id) : name;
      int& use = uses[stem];
      if (++use == 1 && !name.empty()) continue;
      name = use == 1 ? stem : fmt::format("{}_{}", stem, use);
      while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++use);
    }
  }

  void warn_of_misspelt_kind(const Object& source) {
    if (source.type.empty() || !classes_.insert(source.type).second) return;
    if (const std::string* kind = closest_to(source.type, request_.kinds)) {
      diagnostics_.warning(source.place,
                           R"(no kind is named "{}", so this is no entity; did you mean "{}"?)",
                           source.type, *kind);
    }
  }

  void add_properties(const Object& source, TileMap::Object& entity) const {
    for (const auto& [key, property] : source.properties.all()) {
      const std::int64_t target = target_of(property);
      if (property.type == "class" || property.type == "list") {
        diagnostics_.warning(property.place, R"(the property "{}" is a {}, which sets no variable)",
                             property.name, property.type);
        continue;
      }
      // A template or a class lists properties that most of its objects leave blank.
      const bool is_blank = property.type == "object" ? target == 0 : property.value.empty();
      if (is_blank || key == "blocker") continue;
      if (target != 0 && !indices_.contains(target)) {
        diagnostics_.warning(property.place,
                             R"(the property "{}" sets nothing: object {} is not in the map)",
                             property.name, target);
        continue;
      }
      // A tile or a template is in another file, and the mistake may be this object's alone.
      const Place& place = property.place.file == source.place.file ? property.place : source.place;
      entity.properties.push_back({property.name, property.value,
                                   target != 0 ? std::optional{indices_.at(target)} : std::nullopt,
                                   place});
    }
  }

  const Map& map_;
  const Selection& selection_;
  const TileMapRequest& request_;
  Diagnostics& diagnostics_;
  std::map<std::string, std::size_t> entities_named_;
  std::set<std::int64_t> targets_;  ///< The ids that entities' properties refer to.
  std::set<std::string> classes_;   ///< Those that have been checked against the kinds.
  std::vector<TileMap::Object> found_;
  std::vector<const Object*> sources_;           ///< One for each of `found_`.
  std::map<std::int64_t, std::size_t> indices_;  ///< Into `found_`, by id.
};

}  // namespace

std::vector<TileMap::Object> find_objects(const Map& map, const Selection& selection,
                                          const TileMapRequest& request, Diagnostics& diagnostics) {
  return ObjectFinder{map, selection, request, diagnostics}.find();
}

}  // namespace statecast::tiled
