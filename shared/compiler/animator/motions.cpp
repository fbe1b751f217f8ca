// Compiles an animator's motions: clips and blend trees.
#include "compiler/animator/draft.h"

namespace statecast {
namespace {

std::uint16_t add_motion(Context& context, Motion motion, const Place& place) {
  std::vector<Motion>& motions = context.kind->kind.animator.motions;
  if (motions.size() >= limits::motions) {
    context.diagnostics().error(Place{place.file}, "an animator may have at most {} motions",
                                limits::motions);
    return 0;
  }
  motions.push_back(std::move(motion));
  return static_cast<std::uint16_t>(motions.size() - 1);
}

struct MotionReader {
  Context& context;
  ClipTable& clips;
  GameDraft& draft = context.draft;

  /// At the root, `unless_given` names the default clip. Inside a blend it only locates errors.
  std::uint16_t read(const Fields& fields, const Node& unless_given, std::size_t depth) {
    const Node* clip = fields.find("clip");
    const Node* blend = fields.find("blend");
    const bool empty = fields.flag("empty");
    const auto given =
        std::ranges::count(std::array{clip != nullptr, blend != nullptr, empty}, true);
    Motion motion;
    if (given > 1 || (given == 0 && depth > 0)) {
      error(unless_given, R"(a motion needs just one of "clip", "blend" and "empty: true")");
    } else if (blend != nullptr) {
      motion = read_blend(*blend, depth + 1);
    } else {
      motion.clip = empty ? clips.nothing() : clips.find(clip != nullptr ? *clip : unless_given);
    }
    return add_motion(context, std::move(motion), unless_given.place);
  }

  Motion read_blend(const Node& node, std::size_t depth) {
    Motion motion{.type = Motion::Type::Linear};
    if (depth > limits::blend_depth) {
      error(node, fmt::format("blends nest at most {} deep", limits::blend_depth));
      return motion;
    }
    const Fields fields = draft.fields(node, grammar::blend);
    if (const Node* type = fields.find("type")) {
      const auto index = draft.choice(*type, grammar::blend_type);
      if (!index) return motion;
      motion.type = static_cast<Motion::Type>(*index + 1);
    }
    const auto by = fields.list("by");
    if (by.size() != dimensions(motion)) {
      static constexpr std::array needs{
          R"(a direct blend has no "by": each of its motions has a "weight")",
          R"(a linear blend needs one float parameter as "by"; for two, give it a "type")",
          R"(this blend needs two float parameters, as in "by: [X, Y]")"};
      error(node, needs[dimensions(motion)]);
      return motion;
    }
    if (!by.empty()) motion.x = read_operand(context, &by.front());
    if (by.size() > 1) motion.y = read_operand(context, &by.back());

    for (const Node& item : fields.list("motions")) {
      motion.children.push_back(read_child(motion, item, depth));
    }
    if (fields.find("motions") != nullptr && motion.children.empty()) {
      error(node, "a blend needs at least one motion");
    }
    if (motion.is_planar() && motion.children.size() > limits::planar_motions) {
      error(node, fmt::format("a blend by two parameters may have at most {} motions",
                              limits::planar_motions));
    }
    return motion;
  }

  Motion::Child read_child(const Motion& blend, const Node& node, std::size_t depth) {
    const Fields fields = draft.fields(node, grammar::blend_child);
    const auto at = fields.list("at");
    if (at.size() != dimensions(blend) || (fields.find("weight") != nullptr) != blend.is_direct()) {
      static constexpr std::array needs{R"(a "weight", and no "at")",
                                        R"(one number as "at", and no "weight")",
                                        R"(a point, as in "at: [0, 1]", and no "weight")"};
      error(node, fmt::format("a motion of this blend needs {}", needs[dimensions(blend)]));
      return {};
    }
    constexpr Fixed furthest = Fixed::from_int(limits::blend_coordinate);
    constexpr Fixed fastest = Fixed::from_int(limits::clip_speed);
    const auto coordinate = [&](std::size_t i) {
      return context.number(i < at.size() ? &at[i] : nullptr, {}, -furthest, furthest);
    };
    const Motion::Child child{
        .x = coordinate(0),
        .y = coordinate(1),
        .weight = read_operand(context, fields.find("weight")),
        .speed = context.number(fields.find("speed"), Fixed::one(), -fastest, fastest),
        .cycle_offset =
            read_portion(context, fields.find("cycle_offset"), Fixed::one(), -furthest, furthest),
        .motion = read(fields, node, depth)};
    if (child.speed == Fixed{})
      error(*fields.find("speed"), "a motion of a blend cannot have a speed of 0");
    if (blend.type == Motion::Type::Linear && !blend.children.empty() &&
        child.x < blend.children.back().x) {
      error(node, R"(list the motions of a blend by rising "at")");
    }
    return child;
  }

  static std::size_t dimensions(const Motion& blend) {
    return blend.is_direct() ? 0 : blend.is_planar() ? 2 : 1;
  }

  void error(const Node& node, std::string_view message) const {
    draft.diagnostics.error(node.place, "{}", message);
  }
};

}  // namespace

std::uint16_t read_motion(Context& context, ClipTable& clips, const Fields& fields,
                          const Node& unless_given) {
  return MotionReader{context, clips}.read(fields, unless_given, 0);
}

std::uint16_t add_empty_motion(Context& context, ClipTable& clips, const Place& place) {
  return add_motion(context, {.clip = clips.nothing()}, place);
}

}  // namespace statecast
