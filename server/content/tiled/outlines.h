// Merges solid shapes, so that a run of tiles has one long edge and no edge is left between them.
#pragma once

#include <span>

#include "compiler/tile_map.h"
#include "content/tiled/map.h"

namespace statecast::tiled {

using Point = TileMap::Point;
using Polygon = std::vector<Point>;

/// Positive if the polygon goes clockwise on the screen.
std::int64_t doubled_area(std::span<const Point> polygon);

/// Covers the marked cells with few rectangles, which do not overlap.
std::vector<Cells> cover_with_rectangles(const Cells& cells, std::vector<bool> is_marked);

/// Joins the edges that continue each other, and cancels those that run against each other.
std::vector<TileMap::Edge> merge_edges(std::span<const TileMap::Edge> edges);

/// Appends triangles that fill a clockwise polygon. Returns false if it crosses itself.
bool triangulate(Polygon polygon, std::vector<std::array<Point, 3>>& triangles);

}  // namespace statecast::tiled
