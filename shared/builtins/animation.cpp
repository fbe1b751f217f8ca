// play, wait_for_clip and wait_for_fade.
#include "compiler/animator/draft.h"
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

/// Gives what `find` gives for the name under `key`, or reports why it has no meaning.
template <typename Find>
auto look_up(const Arguments& arguments, std::string_view key, const Find& find)
    -> std::optional<decltype(find(""))> {
  try {
    return find(arguments.fields().text(key));
  } catch (const NameError& error) {
    arguments.error(key, error.message);
    return std::nullopt;
  }
}

const Variable* read_report(const Arguments& arguments, std::string_view key,
                            LayerReport::Property topic) {
  const auto find = [&](const std::string& name) {
    return report_on(arguments.context(), topic, name);
  };
  return look_up(arguments, key, find).value_or(nullptr);
}

Action make_play(Arguments& arguments) {
  KindDraft& kind = *arguments.context().kind;
  const auto found = look_up(arguments, "state", [&](const std::string& name) {
    return find_animator_states(kind, name);
  });
  if (!found) return {};
  if (found->destination.type != Destination::Type::State) {
    arguments.error("state", "this is a machine; name a state inside it");
  }
  auto& order = kind.kind.animator_rules.layers[found->layer].order;
  if (!order) {
    const auto word = [&](std::string_view what) {
      return kind.add_word(
          fmt::format("{} ({} to play)", kind.kind.animator.layers[found->layer].name.text, what));
    };
    order = PlayOrder{word("state"), word("fade"), word("offset")};
  }
  return [layer = found->layer, state = found->destination.index,
          fade = arguments.value("fade", Type::Float, "0"),
          offset = arguments.value("offset", Type::Float, "0")](Self& self) {
    const Fixed ticks = self.number(fade) * self.game().settings.tick_rate;
    order_play(self, layer, state, ticks, self.number(offset));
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
      : fading_(read_report(arguments, "layer", LayerReport::Property::Fading)) {}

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
      : playing_(read_report(arguments, "state", LayerReport::Property::Playing)),
        finished_(read_report(arguments, "state", LayerReport::Property::Finished)) {}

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
