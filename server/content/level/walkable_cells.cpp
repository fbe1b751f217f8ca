#include "content/level/walkable_cells.h"

#include "physics/mover.h"

namespace statecast::level {
namespace {

constexpr int directions = 4;
/// How many cells a path keeps from a ledge, where there is room.
constexpr int ledge_margin = 2;

class CellFilter {
 public:
  CellFilter(const TileFloors& floors, const Terrain& terrain, const BodyShape& shape)
      : floors_(floors), terrain_(terrain), collider_(&terrain, shape) {}

  bool run() {
    floors_.each_cell([&](int x, int z, int span) { find_footing({x, z, span}); });
    floors_.each_cell([&](int x, int z, int span) { disconnect_high_steps({x, z, span}); });

    const std::span areas{field_.areas, stands_.size()};
    std::vector<unsigned char> inner(areas.begin(), areas.end());
    rcContext silent{false};
    if (!rcErodeWalkableArea(&silent, ledge_margin, field_)) return false;
    std::ranges::swap_ranges(areas, inner);

    floors_.each_cell([&](int, int, int span) { measure_clearance(stands_[span]); });
    floors_.each_cell([&](int x, int z, int span) {
      stands_[span].room = room_at({x, z, span}, inner[span] != RC_NULL_AREA);
    });
    floors_.each_cell([&](int x, int z, int span) {
      if (is_mouth({x, z, span})) stands_[span].room = Room::Mouth;
    });
    floors_.each_cell([&](int, int, int span) {
      if (stands_[span].room == Room::None) areas[span] = RC_NULL_AREA;
    });
    floors_.each_cell([&](int x, int z, int span) {
      if (!is_passable({x, z, span})) areas[span] = RC_NULL_AREA;
    });
    return true;
  }

 private:
  struct Cell {
    int x, z, span;
  };
  enum class Room : std::uint8_t {
    None,
    Tight,  ///< In the middle of a narrow passage.
    Mouth,  ///< Where such a passage opens out.
    Ample,
  };
  /// Where a body stands for a cell: at its middle, or as near to that as it fits.
  struct Stand {
    const Face* floor = nullptr;  ///< Null on the level's base.
    Vec3Packed feet;
    Fixed32 clearance;  ///< From its middle to the nearest wall, up to `ample_`.
    Room room = Room::None;
  };

  std::optional<Cell> neighbour(const Cell& cell, int direction) const {
    const int layer = rcGetCon(field_.spans[cell.span], direction);
    if (layer == RC_NOT_CONNECTED) return std::nullopt;
    const int x = cell.x + rcGetDirOffsetX(direction);
    const int z = cell.z + rcGetDirOffsetY(direction);
    const int span = static_cast<int>(field_.cells[x + z * field_.width].index) + layer;
    return field_.areas[span] == RC_NULL_AREA ? std::nullopt : std::optional{Cell{x, z, span}};
  }

  void find_footing(const Cell& cell) {
    const Vec3 top = floors_.middle(cell.x, cell.z, cell.span);
    const Fixed highest = top.y + floors_.tiling.cell_height();
    const Support floor = collider_.support(top, {top.y, highest, highest});
    const Fixed furthest = floors_.tiling.cell_height() * Word{field_.walkableClimb};
    stands_[cell.span].floor = floor.face;
    stands_[cell.span].feet = Vec3{top.x, floor.height, top.z};
    if (!floor.is_ground || top.y - floor.height > furthest || !terrain_.bounds().contains(top))
      field_.areas[cell.span] = RC_NULL_AREA;
  }

  /// Recast has joined floors generously, since it rounds their heights.
  void disconnect_high_steps(const Cell& cell) {
    const Vec3 here = stands_[cell.span].feet;
    for (int direction = 0; direction < directions; ++direction) {
      const std::optional<Cell> next = neighbour(cell, direction);
      if (!next) continue;
      const Vec3 there = stands_[next->span].feet;
      if (there.y - here.y <= shape_.step || mover_.can_walk(here, there)) continue;
      rcSetCon(field_.spans[cell.span], direction, RC_NOT_CONNECTED);
      rcSetCon(field_.spans[next->span], (direction + 2) % directions, RC_NOT_CONNECTED);
    }
  }

  void measure_clearance(Stand& stand) {
    const Vec3 feet = stand.feet;
    if (terrain_.is_inside_solid(feet + up(shape_.step + Fixed::from_raw(1)))) return;
    find_walls(feet, ample_);
    stand.clearance =
        contacts_.empty() ? ample_ : std::ranges::min(contacts_, {}, &Contact::gap).gap;
  }

  /// A step up, or a slope, may take a body's head into a ceiling that is well clear of it here.
  bool is_beside_low_ceiling(const Cell& cell) const {
    const auto lacks_headroom = [&](const std::optional<Cell>& near) {
      return near && stands_[near->span].feet.y != stands_[cell.span].feet.y &&
             Fixed{stands_[near->span].clearance} < shape_.radius - cell_ / 2;
    };
    for (int direction = 0; direction < directions; ++direction) {
      const std::optional<Cell> next = neighbour(cell, direction);
      if (lacks_headroom(next) ||
          (next && lacks_headroom(neighbour(*next, (direction + 1) % directions))))
        return true;
    }
    return false;
  }

  Room room_at(const Cell& cell, bool is_clear_of_ledges) {
    const Vec3 feet = stands_[cell.span].feet;
    const Fixed clearance = stands_[cell.span].clearance;
    if (clearance == Fixed{}) return Room::None;
    if (clearance == ample_ && is_clear_of_ledges && !is_beside_low_ceiling(cell))
      return Room::Ample;

    const Fixed band = cell_ * 5 / 2;
    find_walls(feet, ample_ + band);
    if (!add_ledges(cell) || contacts_.empty()) return Room::None;
    // In the middle of a passage, there is a wall about as near on the other side.
    const Contact nearest = *std::ranges::min_element(contacts_, {}, &Contact::gap);
    const auto is_opposite = [&](const Contact& other) {
      return other.gap <= nearest.gap + band &&
             dot(other.away, nearest.away) < Fixed::ratio(-1, 10);
    };
    if (std::ranges::none_of(contacts_, is_opposite)) return Room::None;
    const std::optional<Vec3> room = mover_.make_room(feet, cell_ * 11 / 10);
    if (!room) return Room::None;
    stands_[cell.span].feet = *room;
    return Room::Tight;
  }

  bool is_mouth(const Cell& cell) const {
    const Stand& stand = stands_[cell.span];
    if (stand.room != Room::None || Fixed{stand.clearance} < shape_.radius) return false;
    bool is_beside_passage = false;
    for (int direction = 0; direction < directions; ++direction) {
      const std::optional<Cell> next = neighbour(cell, direction);
      if (!next) return false;
      is_beside_passage |= stands_[next->span].room == Room::Tight;
    }
    return is_beside_passage && !is_beside_low_ceiling(cell);
  }

  void find_walls(const Vec3& feet, Fixed reach) {
    contacts_.clear();
    collider_.each_near(feet, reach, [&](const auto& solid) {
      if (const auto contact = collider_.contact(solid, feet, reach)) contacts_.push_back(*contact);
    });
  }

  /// Adds each near end of the floor as a wall that the body would touch a cell from that end.
  /// Returns false if the cell is on the very edge.
  bool add_ledges(const Cell& cell) {
    const std::size_t walls = contacts_.size();
    for (int direction = 0; direction < directions; ++direction) {
      Word cells = 0;
      for (auto next = neighbour(cell, direction); next && cells <= ledge_margin + 1; ++cells)
        next = neighbour(*next, direction);
      const Vec3 away{Fixed::from_int(-rcGetDirOffsetX(direction)),
                      {},
                      Fixed::from_int(-rcGetDirOffsetY(direction))};
      // The floor of a mesh ends at its walls.
      const auto is_its_wall = [&](const Contact& wall) {
        return dot(wall.away, away) > Fixed::ratio(1, 2) && wall.gap <= cell_ * (cells + 1);
      };
      if (cells > ledge_margin + 1 ||
          std::ranges::any_of(std::span{contacts_}.first(walls), is_its_wall))
        continue;
      if (cells == 0) return false;
      contacts_.push_back({away, shape_.radius + cell_ * (cells - 1)});
    }
    return true;
  }

  /// A short stride may find a foothold that a long one misses, such as the bevel of a high step.
  bool can_run(const Vec3& from, const Vec3& to) const {
    constexpr Word phases = 3;
    const Fixed distance = length(flat(to - from));
    const Vec3 ahead = normalised(flat(to - from));
    const Fixed stride = mover_.longest_part() * 9 / 10;
    for (Word phase = 1; phase <= phases; ++phase) {
      Stance stance{from, true};
      mover_.slide(stance, ahead * (stride * phase / phases), Ledges::Stop);
      for (Word left = (distance / stride).ceil() + 1; dot(to - stance.feet, ahead) > stride / 8;
           --left) {
        if (left == 0) return false;
        mover_.slide(stance, ahead * stride, Ledges::Stop);
      }
    }
    return true;
  }

  /// A body may fit on both sides of a gap or a step, and not get from one to the other.
  bool is_passable(const Cell& cell) const {
    const Stand& stand = stands_[cell.span];
    const Vec3 here = stand.feet;
    for (int direction = 0; direction < directions; ++direction) {
      const std::optional<Cell> next = neighbour(cell, direction);
      if (!next) continue;
      const Vec3 there = stands_[next->span].feet;
      const Fixed unbroken = stand.floor == nullptr ? here.y : stand.floor->plane_height(there);
      const bool is_step = abs(there.y - unbroken) > shape_.step / 2;
      if (is_step && !(can_run(here, there) && can_run(there, here))) return false;
      if (stand.room == Room::Ample && !is_step) continue;
      if (!mover_.can_walk(here, there) || !mover_.can_walk(there, here)) return false;
    }
    return true;
  }

  const TileFloors& floors_;
  const Terrain& terrain_;
  Collider collider_;
  rcCompactHeightfield& field_ = floors_.field;
  const BodyShape& shape_ = collider_.shape();
  Mover mover_{collider_, terrain_.bounds()};
  Fixed cell_ = floors_.tiling.cell();
  /// A path keeps a cell more than the radius from walls, since Recast simplifies its edges.
  Fixed ample_ = shape_.radius + cell_;
  std::vector<Stand> stands_ = std::vector<Stand>(field_.spanCount);
  std::vector<Contact> contacts_;
};

}  // namespace

bool keep_walkable_cells(const TileFloors& floors, const Terrain& terrain, const BodyShape& shape) {
  return CellFilter{floors, terrain, shape}.run();
}

}  // namespace statecast::level
