#include "content/tiled/outlines.h"

#include <numeric>

namespace statecast::tiled {
namespace {

/// Positive if the three turn clockwise on the screen.
std::int64_t turn_of(const Point& a, const Point& b, const Point& c) {
  return (std::int64_t{b.x} - a.x) * (std::int64_t{c.y} - a.y) -
         (std::int64_t{b.y} - a.y) * (std::int64_t{c.x} - a.x);
}

/// One end of an edge. Sorted, the ends on each line are together, in their order along it.
struct EdgeEnd {
  struct Line {
    Point direction;  ///< In lowest terms.
    std::int64_t offset = 0;

    auto operator<=>(const Line&) const = default;
  };

  Line line;
  Point point;
  /// How the edges that run in the line's direction, less those that run against it, change here.
  int change = 0;

  auto operator<=>(const EdgeEnd&) const = default;
};

EdgeEnd::Line line_through(const TileMap::Edge& edge) {
  const auto [from, to] = std::minmax(edge[0], edge[1]);
  const std::int32_t steps = std::gcd(to.x - from.x, to.y - from.y);
  const Point direction{(to.x - from.x) / steps, (to.y - from.y) / steps};
  return {direction, turn_of({}, direction, from)};
}

bool is_ear(const Polygon& polygon, const Point& a, const Point& b, const Point& c) {
  return turn_of(a, b, c) > 0 && std::ranges::none_of(polygon, [&](const Point& other) {
           return other != a && other != b && other != c && turn_of(a, b, other) >= 0 &&
                  turn_of(b, c, other) >= 0 && turn_of(c, a, other) >= 0;
         });
}

}  // namespace

std::int64_t doubled_area(std::span<const Point> polygon) {
  Wide sum = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    sum += turn_of(polygon[0], polygon[i - 1], polygon[i]);
  return saturate(sum);
}

std::vector<Cells> cover_with_rectangles(const Cells& cells, std::vector<bool> is_marked) {
  std::vector<Cells> rectangles;
  const auto row_from = [&](std::int64_t column, std::int64_t row) {
    return is_marked.begin() + static_cast<std::ptrdiff_t>(cells.index(column, row));
  };
  // How many marked cells there are from this one to the right, up to `most`.
  const auto run_at = [&](std::int64_t column, std::int64_t row, std::int64_t most) {
    const auto first = row_from(column, row);
    return std::find(first, first + most, false) - first;
  };
  const std::int64_t right = cells.x + cells.width;
  const std::int64_t bottom = cells.y + cells.height;
  for (std::int64_t row = cells.y; row < bottom; ++row) {
    for (std::int64_t column = cells.x; column < right; ++column) {
      Cells found{column, row, run_at(column, row, right - column), 0};
      if (found.width == 0) continue;
      for (; row + found.height < bottom &&
             run_at(column, row + found.height, found.width) == found.width;
           ++found.height)
        std::fill_n(row_from(column, row + found.height), found.width, false);
      rectangles.push_back(found);
    }
  }
  return rectangles;
}

std::vector<TileMap::Edge> merge_edges(std::span<const TileMap::Edge> edges) {
  std::vector<EdgeEnd> ends;
  ends.reserve(2 * edges.size());
  for (const TileMap::Edge& edge : edges) {
    if (edge[0] == edge[1]) continue;
    const EdgeEnd::Line line = line_through(edge);
    ends.push_back({line, edge[0], 1});
    ends.push_back({line, edge[1], -1});
  }
  std::ranges::sort(ends);

  // Shapes that overlap keep an edge each, so that every outline stays closed.
  std::vector<TileMap::Edge> merged;
  std::vector<Point> starts;  // Of the edges that are open, which all run the same way.
  int count = 0;              // How many they are, and negative if they run against the line.
  const auto take_start = [&] {
    const Point start = starts.back();
    starts.pop_back();
    return start;
  };
  for (auto end = ends.begin(); end != ends.end();) {
    const EdgeEnd& first = *end;
    int wanted = count;
    for (; end != ends.end() && end->line == first.line && end->point == first.point; ++end)
      wanted += end->change;
    while (count > 0 && wanted < count) {
      merged.push_back({take_start(), first.point});
      --count;
    }
    while (count < 0 && wanted > count) {
      merged.push_back({first.point, take_start()});
      ++count;
    }
    count = wanted;
    starts.resize(std::abs(count), first.point);
  }
  return merged;
}

bool triangulate(Polygon polygon, std::vector<std::array<Point, 3>>& triangles) {
  // Ear clipping. Every simple polygon has a corner that can be cut off.
  for (std::size_t at = 0, tried = 0; polygon.size() > 2; at = (at + 1) % polygon.size()) {
    const std::size_t size = polygon.size();
    const std::array corner{polygon[(at + size - 1) % size], polygon[at], polygon[(at + 1) % size]};
    const bool is_straight = doubled_area(corner) == 0;
    if (is_straight || is_ear(polygon, corner[0], corner[1], corner[2])) {
      if (!is_straight) triangles.push_back(corner);
      polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(at));
      tried = 0;
    } else if (++tried == size) {
      return false;
    }
  }
  return true;
}

}  // namespace statecast::tiled
