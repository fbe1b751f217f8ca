// Compiles each kind's body, and gives the kinds their motors and navmeshes.
#include "compiler/draft.h"
#include "physics/floor_paths.h"

namespace statecast {
namespace {

constexpr Fixed largest = Fixed::from_int(limits::body_metres);
constexpr Fixed smallest = Fixed::ratio(2, 100);

void read_size(Context& context, const Fields& fields, BodyShape& shape) {
  const Node* box = fields.find("box");
  if (box == nullptr) {
    shape.radius = context.number(fields.find("radius"), shape.radius, smallest, largest);
    shape.height = context.number(fields.find("height"), shape.height, smallest * 2, largest);
    return;
  }
  for (const char* key : {"radius", "height"}) {
    if (const Node* node = fields.find(key))
      context.diagnostics().error(node->key_place, R"(a "box" gives the whole size; remove "{}")",
                                  key);
  }
  const Vec3 size = context.size(*box);
  if (std::max({size.x, size.y, size.z}) > largest)
    context.diagnostics().error(box->place, "a body may be at most {} m long", limits::body_metres);
  shape.width = size.x;
  shape.height = size.y;
  shape.depth = size.z;
  shape.radius = std::max(std::min(size.x, size.z) / 2, smallest);
}

void read_step(Context& context, const Node* node, BodyShape& shape) {
  const Fixed usual = std::min(shape.step, shape.height / 2);
  // The motor needs some step, to tell a seam in the floor from a wall.
  shape.step = std::max(context.number(node, usual, {}, largest), std::min(smallest, usual));
  if (shape.step == usual || shape.step + smallest / 2 <= shape.height) return;
  context.diagnostics().error(node->place,
                              "a body's step must be less than its height, which is {}",
                              to_string(shape.height));
  shape.step = usual;
}

LinkTypes read_link_types(const GameDraft& draft, const Fields& fields) {
  LinkTypes types;
  if (fields.find("links") == nullptr) return types.set();
  for (const Node& name : fields.list("links")) {
    if (const auto type = draft.choice(name, grammar::link_type)) types.set(*type);
  }
  return types;
}

/// Bodies that are equal in these share a navmesh.
std::array<Fixed, 4> size_for_paths(const BodyShape& shape) {
  return {shape.radius, shape.height, shape.step, shape.gradient};
}

}  // namespace

void declare_body(GameDraft& draft, KindDraft& kind, const Node* node) {
  Game& game = draft.game;
  BodyShape shape{.gravity = game.settings.gravity, .is_declared = node != nullptr};
  if (node != nullptr) {
    Context context{draft};
    const Fields fields = draft.fields(*node, grammar::body);
    read_size(context, fields, shape);
    read_step(context, fields.find("step"), shape);
    const Fixed slope =
        context.number(fields.find("slope"), Fixed::from_int(45), {}, Fixed::from_int(85));
    shape.gradient = sin(slope) / cos(slope);
    shape.gravity =
        context.number(fields.find("gravity"), shape.gravity, {}, Settings::most_acceleration);
    shape.is_one_way = fields.flag("one_way");
    shape.is_solid = fields.flag("solid", shape.is_one_way);
    if (shape.is_one_way && !(shape.is_box() && shape.is_solid)) {
      draft.diagnostics.error(fields.find("one_way")->key_place,
                              R"(only a solid "box" can be one-way)");
    }
    kind.kind.links = read_link_types(draft, fields);
    kind.body_place = node->key_place;
  }
  game.level.has_paths |= shape.is_solid || shape.floats();
  game.longest_extent = std::max(game.longest_extent, shape.extent());
  kind.kind.motor = Motor{game, game.terrain.get(), shape};
}

void define_body(GameDraft& draft, KindDraft& kind) {
  const BodyShape& shape = kind.kind.shape();
  // A lever or a trap has no body of its own and never walks, so nothing shifts it.
  kind.kind.motor.set_yielding(kind.walks || (shape.is_declared && !shape.floats()));
  if (!kind.is_prop() && kind.kind.id != draft.game.room) require_navmesh(draft, kind);
}

void require_navmesh(GameDraft& draft, KindDraft& kind) {
  const BodyShape& shape = kind.kind.shape();
  if (!draft.game.terrain || shape.floats() || kind.pathfinder != nullptr) return;
  if (!draft.has_navmeshes) return;
  const auto [entry, is_new] = draft.navmeshes.try_emplace(size_for_paths(shape));
  GameDraft::BakedNavmesh& baked = entry->second;
  const Place& place = shape.is_declared ? kind.body_place : draft.level_place;
  if (is_new && draft.navmeshes.size() > limits::navmeshes) {
    draft.diagnostics.error(place, "a game may have at most {} sizes of body that walk; share some",
                            limits::navmeshes);
  } else if (is_new) {
    const Game& game = draft.game;
    baked.navmesh = game.level.view == Level::View::Side
                        ? floor_paths(game.terrain, shape, bounds_for(shape, game.level))
                        : draft.baker.bake(game.terrain, shape, place, draft.level_name);
    if (baked.navmesh) baked.pathfinder = baked.navmesh->pathfinder();
  }
  kind.kind.navmesh = baked.navmesh;
  kind.pathfinder = baked.pathfinder.get();
}

}  // namespace statecast
