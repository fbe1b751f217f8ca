// probe: tells a walker whether there is a wall or a ledge ahead.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

class ProbeSense {
 public:
  explicit ProbeSense(const Arguments& arguments)
      : distance_(arguments.constant("distance", Fixed::ratio(1, 10), Fixed::ratio(1, 100),
                                     Fixed::from_int(10))),
        wall_(arguments.output("wall", Constant::blank(Type::Bool))),
        ledge_(arguments.output("ledge", Constant::blank(Type::Bool))) {}

  void operator()(Surroundings& world) {
    const auto look = [&](const Sighting& walker) {
      const auto [wall, ledge] =
          world.level().probe(walker.id, *walker.shape, walker.position, walker.yaw, distance_);
      const std::array<Word, 2> words{wall, ledge};
      world.write(walker.id, std::array{VariableValue{wall_, std::span{words}.first(1)},
                                        VariableValue{ledge_, std::span{words}.last(1)}});
      reach_ = distance_ + walker.shape->extent() * 3;
    };
    if (reach_ == Fixed{} || !world.each_disturbed({}, reach_, look))
      world.each(world.kind(), look);
  }

 private:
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
