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

/// Looks at the animator only once that has had its turn after the activity began, so that what was
/// just asked of it counts and what it played before does not.
class AnimatorWait : public Activity {
 public:
  void enter(Self& self, Memory memory) const final { memory[0] = (self.now() + 1).number; }

  Status update(Self& self, Memory memory) const final {
    if (self.now() < Tick::from_word(memory[0])) return Status::Running;
    if (is_over(self, memory)) return Status::Succeeded;
    note(self, memory);
    return Status::Running;
  }

  // The animator writes its reports only while the entity is awake, so none needs watching.
  Tick next_update(const Self& self, Memory memory) const final {
    const bool is_due = self.now() < Tick::from_word(memory[0]) || has_news(self, memory);
    return is_due ? self.now() + 1 : Tick::never();
  }

 protected:
  virtual bool is_over(const Self& self, Memory memory) const = 0;
  virtual void note(const Self& /*self*/, Memory /*memory*/) const {}
  virtual bool has_news(const Self& self, Memory memory) const { return is_over(self, memory); }
};

class WaitForFade final : public AnimatorWait {
 public:
  explicit WaitForFade(const Arguments& arguments)
      : fading_(arguments.animator_flag("layer", AnimatorFlag::Fading)) {}

  std::vector<std::string> memory() const override { return {"from"}; }

 private:
  bool is_over(const Self& self, Memory /*memory*/) const override {
    return self.get(*fading_) == 0;
  }

  const Variable* fading_;
};

class WaitForClip final : public AnimatorWait {
 public:
  explicit WaitForClip(const Arguments& arguments)
      : playing_(arguments.animator_flag("state", AnimatorFlag::Playing)),
        finished_(arguments.animator_flag("state", AnimatorFlag::Finished)) {}

  std::vector<std::string> memory() const override { return {"from", "begun"}; }

 private:
  bool is_over(const Self& self, Memory memory) const override {
    return self.get(*finished_) != 0 || self.get(*playing_) < memory[1];
  }
  void note(const Self& self, Memory memory) const override { memory[1] = self.get(*playing_); }
  bool has_news(const Self& self, Memory memory) const override {
    return self.get(*finished_) != 0 || self.get(*playing_) != memory[1];
  }

  const Variable* playing_;
  const Variable* finished_;
};

}  // namespace

void add_animation(Vocabulary& vocabulary) {
  const Key state{"state", "text", "the animator's state, by its name or as LAYER/NAME", required};
  vocabulary.add(
      ActionPart{"play",
                 "Has the animator enter a state, whatever its transitions say.",
                 {state,
                  {"fade", "expression", "how long the cross-fade takes; none unless given"},
                  {"offset", "expression", "how much of it to skip; 1 is a whole loop"}},
                 make_play});
  vocabulary.add(ActivityPart{"wait_for_clip",
                              "Succeeds once an animator's state has played to its end, or has "
                              "played and been left.",
                              {state},
                              make<WaitForClip>});
  vocabulary.add(ActivityPart{"wait_for_fade",
                              "Succeeds once a layer of the animator is not in a fade.",
                              {{"layer", "text", "the layer", required}},
                              make<WaitForFade>});
}

}  // namespace statecast::builtins
