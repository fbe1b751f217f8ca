// play, wait_for_clip and wait_for_fade.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

Action make_play(Arguments& arguments) {
  const auto state = arguments.animator_state("state");
  if (!state) return {};
  return [state = *state, fade = arguments.value("fade", Type::Float, "0"),
          offset = arguments.value("offset", Type::Float, "0")](Self& self) {
    const Fixed seconds = self.number(fade);
    self.play(state, seconds, self.number(offset));
  };
}

/// `wait_for_clip` and `wait_for_fade`. It first reads the animator on the tick after entry, so
/// that a state that was just requested counts, and the state that played before does not.
class WaitForAnimator final : public Activity {
 public:
  /// Waits until `flag` is `wanted`, or until `playing`, which may be null, goes from on to off.
  WaitForAnimator(const Variable* flag, bool wanted, const Variable* playing)
      : flag_(flag), wanted_(wanted), playing_(playing) {}

  std::vector<std::string> memory() const override {
    if (playing_ == nullptr) return {"from"};
    return {"from", "begun"};
  }

  void enter(Self& self, Memory memory) const override { memory[From] = (self.now() + 1).number; }

  Status update(Self& self, Memory memory) const override {
    if (self.now() < Tick::from_word(memory[From])) return Status::Running;
    if (is_flagged(self)) return Status::Succeeded;
    if (playing_ == nullptr) return Status::Running;
    if (self.get(*playing_) < memory[Begun]) return Status::Succeeded;
    memory[Begun] = self.get(*playing_);
    return Status::Running;
  }

  // The animator writes its flags only while the entity is awake, so none needs watching.
  Tick next_update(const Self& self, Memory memory) const override {
    const bool is_due = self.now() < Tick::from_word(memory[From]) || is_flagged(self) ||
                        (playing_ != nullptr && self.get(*playing_) != memory[Begun]);
    return is_due ? self.now() + 1 : Tick::never();
  }

 private:
  enum : std::uint8_t { From, Begun };

  bool is_flagged(const Self& self) const { return (self.get(*flag_) != 0) == wanted_; }

  const Variable* flag_;
  bool wanted_;
  const Variable* playing_;
};

std::unique_ptr<const Activity> make_wait_for_clip(Arguments& arguments) {
  const Variable* playing = arguments.animator_flag("state", AnimatorFlag::Playing);
  const Variable* finished = arguments.animator_flag("state", AnimatorFlag::Finished);
  return std::make_unique<WaitForAnimator>(finished, true, playing);
}

std::unique_ptr<const Activity> make_wait_for_fade(Arguments& arguments) {
  const Variable* fading = arguments.animator_flag("layer", AnimatorFlag::Fading);
  return std::make_unique<WaitForAnimator>(fading, false, nullptr);
}

}  // namespace

void add_animation(Vocabulary& vocabulary) {
  const Key state{"state", "text", "the animator's state, by its name or as LAYER/NAME", required};
  vocabulary.add(predicted(
      ActionPart{"play",
                 "Has the animator enter a state, whatever its transitions say.",
                 {state,
                  {"fade", "expression", "how long the cross-fade takes; none unless given"},
                  {"offset", "expression", "how much of it to skip; 1 is a whole loop"}},
                 make_play}));
  vocabulary.add(
      predicted(ActivityPart{"wait_for_clip",
                             "Succeeds once an animator's state has played to its end, or has "
                             "played and been left.",
                             {state},
                             make_wait_for_clip}));
  vocabulary.add(predicted(ActivityPart{"wait_for_fade",
                                        "Succeeds once a layer of the animator is not in a fade.",
                                        {{"layer", "text", "the layer", required}},
                                        make_wait_for_fade}));
}

}  // namespace statecast::builtins
