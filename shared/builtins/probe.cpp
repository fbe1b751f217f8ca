// probe: tells a walker whether there is a wall or a ledge ahead.
#include <fmt/format.h>

#include "builtins/builtins.h"
#include "builtins/sense_verdicts.h"

namespace statecast::builtins {
namespace {

class ProbeSense {
 public:
  explicit ProbeSense(const Arguments& arguments)
      : distance_(arguments.constant("distance", Fixed::ratio(1, 10), Fixed::ratio(1, 100),
                                     Fixed::from_int(10))),
        wall_(arguments.output("wall", Constant::blank(Type::Bool))),
        ledge_(arguments.output("ledge", Constant::blank(Type::Bool))) {
    arguments.explain_with(std::bind_front(&ProbeSense::explain, *this));
  }

  void operator()(Surroundings& world) {
    const auto look = [&](const Sighting& walker) {
      const auto [wall, ledge] = probe(world, walker);
      const std::array<Word, 2> words{wall, ledge};
      world.write(walker.id, std::array{VariableValue{wall_, std::span{words}.first(1)},
                                        VariableValue{ledge_, std::span{words}.last(1)}});
      reach_ = distance_ + walker.shape->extent() * 3;
    };
    if (reach_ == Fixed{} || !world.each_disturbed({}, reach_, look))
      world.each(world.kind(), look);
  }

 private:
  Probe probe(const Surroundings& world, const Sighting& walker) const {
    return world.level().probe(walker.id, *walker.shape, walker.position, walker.yaw, distance_);
  }

  std::vector<SenseVerdict> explain(const Surroundings& world, const Sighting& walker) const {
    const auto [wall, ledge] = probe(world, walker);
    const char* found = wall ? "a wall" : ledge ? "a ledge" : "no wall or ledge";
    return {{.is_noticed = wall || ledge,
             .text = fmt::format("{} within {} ahead", found, in_metres(distance_))}};
  }

  Fixed distance_;
  const Variable* wall_;
  const Variable* ledge_;
  Fixed reach_;  ///< Nothing further from a walker can matter. Zero until it has looked.
};

}  // namespace

void add_probe(Vocabulary& vocabulary) {
  vocabulary.add(
      SensePart{"probe",
                "Tries a short walk in the direction that this entity faces. It gives NAME.wall "
                "and NAME.ledge.",
                {{"distance", "expression", "metres past the front of its body; 0.1 unless given"}},
                [](Arguments& arguments) { return ProbeSense{arguments}; }});
}

}  // namespace statecast::builtins
