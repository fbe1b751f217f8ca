#include "world/grid.h"

namespace statecast {

Area Grid::range_of(const Entity& entity) {
  const Cell cell = Cell::of(entity.cell);
  const Fixed x = cell_size * Word{cell.column} - edge;
  const Fixed z = cell_size * Word{cell.row} - edge;
  return {x - slack, z - slack, x + cell_size + slack, z + cell_size + slack};
}

void Grid::insert(Entity& entity, const Vec3& position) {
  entity.cell = cell_at(position.x, position.z).key();
  std::vector<Member>& members = cells_[entity.cell];
  entity.place_in_cell = static_cast<std::uint32_t>(members.size());
  members.push_back(Member::of(entity));
}

void Grid::update(const Entity& entity) {
  cells_[entity.cell][entity.place_in_cell] = Member::of(entity);
}

void Grid::erase(const Entity& entity, std::span<Entity> entities) {
  const auto cell = cells_.find(entity.cell);
  std::vector<Member>& members = cell->second;
  members[entity.place_in_cell] = members.back();
  entities[members.back().index].place_in_cell = entity.place_in_cell;
  members.pop_back();
  if (members.empty()) cells_.erase(cell);
}

Grid::Cell Grid::cell_at(Fixed x, Fixed z) {
  const auto along = [](Fixed metres) {
    return static_cast<std::uint32_t>((std::clamp(metres, -edge, edge) + edge).raw() /
                                      cell_size.raw());
  };
  return {along(x), along(z)};
}

}  // namespace statecast
