// wait, wait_until and check.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

class Wait final : public Activity {
 public:
  explicit Wait(const Arguments& arguments) : time_(arguments.value("time", Type::Float)) {}

  std::vector<std::string> memory() const override { return {"until"}; }

  void enter(Self& self, Memory memory) const override {
    memory[0] = (self.now() + self.game().settings.ticks(self.number(time_))).number;
  }
  Status update(Self& self, Memory memory) const override {
    return self.now() < next_update(self, memory) ? Status::Running : Status::Succeeded;
  }
  Tick next_update(const Self& /*self*/, Memory memory) const override {
    return Tick::from_word(memory[0]);
  }
  Endings endings() const override { return {.failure = false}; }

 private:
  Expression time_;
};

/// Succeeds when its condition holds. Until then it has the status `otherwise`.
class Expect final : public Activity {
 public:
  Expect(const Arguments& arguments, Status otherwise)
      : condition_(arguments.watched("condition", Type::Bool)), otherwise_(otherwise) {}

  Status update(Self& self, Memory /*memory*/) const override {
    if (!self.holds(condition_)) return otherwise_;
    self.consume_triggers(condition_);
    return Status::Succeeded;
  }
  Tick next_update(const Self& self, Memory /*memory*/) const override {
    return self.holds(condition_) ? self.now() + 1 : Tick::never();
  }
  Endings endings() const override { return {.failure = otherwise_ == Status::Failed}; }

 private:
  Expression condition_;
  Status otherwise_;
};

}  // namespace

void add_waiting(Vocabulary& vocabulary) {
  const Key condition{"condition", "expression", "the condition", required};
  vocabulary.add(predicted(ActivityPart{"wait",
                                        "Succeeds after a time.",
                                        {{"time", "expression", "how long", required}},
                                        make<Wait>}));
  vocabulary.add(predicted(
      ActivityPart{"wait_until", "Succeeds once a condition holds.", {condition}, [](Arguments& a) {
                     return std::make_unique<Expect>(a, Status::Running);
                   }}));
  vocabulary.add(predicted(
      ActivityPart{"check",
                   "Succeeds at once if a condition holds, and fails if not.",
                   {condition},
                   [](Arguments& a) { return std::make_unique<Expect>(a, Status::Failed); }}));
}

}  // namespace statecast::builtins
