#include "program/program_reader.h"

#include "builtins/builtins.h"
#include "program/kind_reader.h"

namespace statecast::client {
namespace {

/// Within this of the level's middle, exact geometry cannot overflow.
constexpr Fixed widest_level = Fixed::from_int(4 * limits::solid_level_metres);

Vec3 read_point(ManifestCopier& copier, Word x, Word y, Word z) {
  constexpr Word furthest =
      Fixed::from_int(limits::level_reach_metres + limits::solid_level_metres).raw();
  copier.require(std::max({x, y, z, -x, -y, -z}) <= furthest, "a solid is too far away");
  return statecast::to_vector(std::array{x, y, z});
}

std::vector<Triangle> read_triangles(const wire::Level& level, const wire::Program& program,
                                     ManifestCopier& copier) {
  const auto vertices = copier.view(level.vertices());
  const auto corners = copier.view(level.triangles());
  const auto is_solid = copier.view(program.solid_triangles());
  const auto surfaces = copier.view(level.surfaces());
  if (!copier.require(corners.size() == 3 * is_solid.size() &&
                          is_solid.size() <= limits::level_triangles &&
                          (surfaces.empty() || surfaces.size() == is_solid.size()),
                      "the triangles are not the level's"))
    return {};
  std::vector<Triangle> triangles(is_solid.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto vertex = vertices.subspan(std::size_t{3} * corners[i]);
    triangles[i / 3].corners[i % 3] = read_point(copier, vertex[0], vertex[1], vertex[2]);
    triangles[i / 3].is_of_solid = is_solid[i / 3] != 0;
    if (!surfaces.empty()) triangles[i / 3].surface = static_cast<Surface>(surfaces[i / 3]);
  }
  return triangles;
}

std::vector<Blocker> read_blockers(const wire::Level& level, ManifestCopier& copier) {
  copier.require(flatbuffers::VectorLength(level.blockers()) <= limits::blockers,
                 "there are too many blockers");
  return copier.list(level.blockers(), [&](const wire::Blocker& each) {
    copier.require(std::min({each.width(), each.height(), each.depth()}) > 0,
                   "a blocker has no size");
    return Blocker{{read_point(copier, each.x(), each.y(), each.z()),
                    read_point(copier, each.width(), each.height(), each.depth()),
                    Fixed::from_raw(saturate(each.yaw()))},
                   {each.entity()}};
  });
}

void read_level(const wire::Level& source, const wire::Program& program, ManifestCopier& copier,
                Game& game) {
  std::vector<Triangle> triangles = read_triangles(source, program, copier);
  std::vector<Blocker> blockers = read_blockers(source, copier);
  Level& level = game.level;
  level = {.width = Fixed::from_raw(source.width()),
           .depth = Fixed::from_raw(source.depth()),
           .centre = read_point(copier, source.centre_x(), 0, source.centre_z()),
           .view = static_cast<Level::View>(source.view()),
           .has_solids = !triangles.empty() || !blockers.empty()};
  level.has_paths = level.has_solids || program.has_paths();
  for (const Triangle& triangle : triangles) {
    const Vec3 middle = level.centre + up(triangles.front().corners[0].y);
    for (const Vec3 corner : triangle.corners)
      copier.require(raw_square(corner - middle) <= raw_square(widest_level),
                     "a solid is too far away");
  }
  const Fixed largest =
      Fixed::from_int(level.has_solids ? limits::solid_level_metres : limits::world_metres);
  if (!copier.require(level.width > Fixed{} && level.depth >= Fixed{} &&
                          std::max(level.width, level.depth) <= largest,
                      "the level's size is out of range"))
    return;
  if (!level.has_solids || !copier.ok()) return;
  game.terrain = std::make_shared<Terrain>(std::move(triangles), game.ground(), source.ground(),
                                           std::move(blockers));
}

Motor read_motor(const KindReader& reader, const wire::Body& source) {
  const auto metres = [&](Word raw, Fixed least) {
    return reader.number(raw, least, Fixed::from_int(limits::body_metres));
  };
  constexpr Fixed smallest = Fixed::ratio(1, 100);
  const BodyShape shape{.radius = metres(source.radius(), smallest),
                        .height = metres(source.height(), smallest),
                        .step = metres(source.step(), smallest / 2),
                        .gradient = reader.number(source.gradient(), {}, Fixed::from_int(12)),
                        .gravity = reader.number(source.gravity(), {}, Settings::most_acceleration),
                        .width = metres(source.width(), {}),
                        .depth = metres(source.depth(), {}),
                        .is_solid = source.solid()};
  reader.require(shape.height - shape.step >= smallest / 2, "a body's step is as high as the body");
  Motor motor{reader.game, reader.game.terrain.get(), shape};
  motor.set_yielding(source.yields());
  return motor;
}

void read_game(const wire::Manifest& manifest, ManifestCopier& copier, Game& game) {
  const wire::Program& program = *manifest.program();
  Settings& settings = game.settings;
  settings.tick_rate = manifest.tick_rate();
  settings.friction = Fixed::from_raw(program.friction());
  copier.require(settings.friction >= Settings::least_acceleration &&
                     settings.friction <= Settings::most_acceleration,
                 "friction is out of range");
  for (const std::uint16_t parent : copier.view(program.event_parents())) {
    const std::size_t count = game.events.entries().size();
    if (!copier.require(parent < count && count < limits::events,
                        "an event comes before its parent"))
      return;
    game.events.add_unnamed(EventId{parent});
  }
  if (copier.require(manifest.level() != nullptr, "there is no level"))
    read_level(*manifest.level(), program, copier, game);
}

void read_controls(const KindReader& reader, const wire::KindProgram& source) {
  const auto controls = reader.copier.view(source.controls());
  if (!reader.require(controls.empty() || controls.size() == reader.game.controls.size(),
                      "the controls are not the manifest's"))
    return;
  for (auto control = reader.game.controls.begin(); const wire::ControlSlots& slots : controls) {
    const Control::Type type = (control++)->type;
    const bool is_vector = type == Control::Type::Stick || type == Control::Type::Point;
    ControlVariables& variables = reader.kind.controls.emplace_back();
    variables.value = &reader.variable(slots.value(), is_vector ? 3 : 1);
    if (type != Control::Type::Button) continue;
    variables.pressed = &reader.variable(slots.pressed(), 1);
    variables.released = &reader.variable(slots.released(), 1);
  }
}

}  // namespace

std::unique_ptr<const PredictedGame> read_program(const wire::Manifest& manifest,
                                                  const Definitions& definitions,
                                                  ManifestCopier& copier) {
  const wire::Program* source = manifest.program();
  if (source == nullptr || source->simulation() != simulation_version) return nullptr;
  auto program = std::make_unique<PredictedGame>();
  program->game.controls = definitions.controls;
  read_game(manifest, copier, program->game);

  bool is_too_slow = false;
  const Vocabulary vocabulary = builtins::client_vocabulary();
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(source->kinds()); ++i) {
    const wire::KindProgram& each = *source->kinds()->Get(i);
    const bool is_new = each.kind() < definitions.kinds.size() &&
                        program->find(definitions.kinds[each.kind()]) == nullptr;
    if (!copier.require(is_new, "there is no such kind")) break;
    PredictedKind& kind = program->kinds.emplace_back();
    kind.definition = &definitions.kinds[each.kind()];
    kind.kind.name = Name{std::string{kind.definition->name}};

    KindReader reader{manifest, *program, vocabulary, kind, copier};
    kind.kind.motor = read_motor(reader, *each.body());
    reader.read_variables(each);
    read_controls(reader, each);
    read_animator_rules(reader, *each.animator());
    read_behaviour(reader, each);
    is_too_slow |= reader.is_too_slow();
  }
  copier.locate("its program");
  return copier.ok() && !is_too_slow ? std::move(program) : nullptr;
}

}  // namespace statecast::client
