// A game's own server: the whole command line, with an action, an activity and a sense added.
//
//   example_extension serve examples/cpp/moths
#include <statecast/server.h>

namespace {

using namespace statecast;

/// `halve: VARIABLE`
Action make_halve(Arguments& arguments) {
  return [variable = arguments.variable("variable")](Self& self) {
    self.set(*variable, self.get(*variable) / 2);
  };
}

/// `circle: { speed: 3, lap: 2s }` flies one lap, and succeeds.
class Circle final : public Activity {
 public:
  explicit Circle(const Arguments& arguments)
      : speed_(arguments.watched("speed", Type::Float)),
        lap_(arguments.value("lap", Type::Float)) {}

  // One Circle serves every moth, so what each must remember goes in its own record.
  std::vector<std::string> memory() const override { return {"heading", "turn"}; }

  void enter(Self& self, Memory memory) const override {
    memory[Turn] = (full_turn / self.game().settings.ticks(self.number(lap_))).raw();
  }

  Status update(Self& /*self*/, Memory memory) const override {
    memory[Heading] = saturating_add(memory[Heading], memory[Turn]);
    return memory[Heading] > full_turn.raw() ? Status::Succeeded : Status::Running;
  }

  void physics(const Self& self, Memory memory, Steering& steering) const override {
    const Fixed heading = Fixed::from_raw(memory[Heading]);
    const Fixed stride = self.number(speed_) / self.game().settings.tick_rate;
    steering.velocity = Vec3{sin(heading), {}, cos(heading)} * stride;
    steering.heading = heading;
  }

 private:
  enum : std::uint8_t { Heading, Turn };

  Expression speed_;
  Expression lap_;
};

/// `NAME: { company: 5 }` counts the others of its kind within five metres.
Sense make_company(Arguments& arguments) {
  const Fixed range = arguments.constant("range", {}, {}, Fixed::from_int(100));
  const Variable* output = arguments.output("", Constant::blank(Type::Int));
  return [range, output](Surroundings& world) {
    world.each(world.kind(), [&](const Sighting& self) {
      Word count = 0;
      world.within(world.kind(), self.position, range,
                   [&](const Sighting& other) { count += other.id == self.id ? 0 : 1; });
      world.write(self.id, *output, std::array{count});
    });
  };
}

}  // namespace

int main(int argc, char** argv) {
  constexpr bool required = true;
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(ActionPart{
      "halve", "Halves a number.", {{"variable", "text", "its name", required}}, make_halve});
  vocabulary.add(ActivityPart{"circle",
                              "Flies one lap of a circle.",
                              {{"speed", "expression", "metres per second", required},
                               {"lap", "expression", "how long it takes", required}},
                              make<Circle>});
  vocabulary.add(SensePart{"company",
                           "Counts the others of its kind nearby.",
                           {{"range", "expression", "metres", required}},
                           make_company});
  return run_program(argc, argv, vocabulary);
}
