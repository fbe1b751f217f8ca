// Activities made of others, as in a behaviour tree: sequence, selector, parallel and repeat.
#include "builtins/builtins.h"

namespace statecast::builtins {
namespace {

/// Keeps `own_words` at the start of its memory, and each child's memory after them.
class Composite : public Activity {
 public:
  Composite(std::vector<std::unique_ptr<const Activity>> children,
            std::vector<std::string> own_words)
      : names_(std::move(own_words)) {
    for (auto& activity : children) {
      const std::size_t start = names_.size();
      for (const std::string& word : activity->memory()) {
        names_.push_back(std::to_string(children_.size() + 1) + '.' + word);
      }
      children_.push_back({std::move(activity), start, names_.size() - start});
    }
  }

  std::vector<std::string> memory() const final { return names_; }

  void physics(const Self& self, Memory memory, Steering& steering) const final {
    for (std::size_t i = 0; i < size(); ++i) {
      if (is_running(i, memory)) child(i).physics(self, memory_of(i, memory), steering);
    }
  }

  void exit(Self& self, Memory memory) const final {
    for (std::size_t i = size(); i-- > 0;) {
      if (is_running(i, memory)) stop(i, self, memory);
    }
  }

  Tick next_update(const Self& self, Memory memory) const final {
    std::optional<Tick> next;
    for (std::size_t i = 0; i < size(); ++i) {
      if (!is_running(i, memory)) continue;
      next =
          std::min(next.value_or(Tick::never()), child(i).next_update(self, memory_of(i, memory)));
    }
    // With no child running, it is about to start one.
    return next.value_or(self.now() + 1);
  }

  void each_running(ConstMemory memory,
                    FunctionRef<void(const Activity&, ConstMemory)> visit) const final {
    for (std::size_t i = 0; i < size(); ++i) {
      if (is_running(i, memory)) visit(child(i), memory_of(i, memory));
    }
  }

  Endings endings() const final { return endings_; }

 protected:
  virtual bool is_running(std::size_t index, ConstMemory memory) const = 0;

  std::size_t size() const { return children_.size(); }
  Endings endings_of(std::size_t index) const { return child(index).endings(); }
  void set_endings(Endings endings) { endings_ = endings; }

  void start(std::size_t index, Self& self, Memory memory) const {
    child(index).enter(self, memory_of(index, memory));
  }

  /// Updates a child, and stops it if it has finished.
  Status advance(std::size_t index, Self& self, Memory memory) const {
    const Status status = child(index).update(self, memory_of(index, memory));
    if (status != Status::Running) stop(index, self, memory);
    return status;
  }

 private:
  struct Child {
    std::unique_ptr<const Activity> activity;
    std::size_t start, words;
  };

  const Activity& child(std::size_t index) const { return *children_[index].activity; }
  template <typename Words>
  Words memory_of(std::size_t index, Words memory) const {
    return memory.subspan(children_[index].start, children_[index].words);
  }
  void stop(std::size_t index, Self& self, Memory memory) const {
    child(index).exit(self, memory_of(index, memory));
    std::ranges::fill(memory_of(index, memory), 0);
  }

  std::vector<Child> children_;
  std::vector<std::string> names_;
  Endings endings_;
};

/// `sequence` and `selector`: runs its children in order for as long as they end with `go_on`.
class Sequential final : public Composite {
 public:
  Sequential(const Arguments& arguments, Status go_on)
      : Composite(arguments.activities(""), {"step"}), go_on_(go_on) {
    const bool is_sequence = go_on == Status::Succeeded;
    const auto goes_on = is_sequence ? &Endings::success : &Endings::failure;
    const auto stops = is_sequence ? &Endings::failure : &Endings::success;
    const auto written = arguments.items("");
    Endings whole{.success = is_sequence, .failure = !is_sequence, .at_once = true};
    for (std::size_t i = 0; i < size() && size() == written.size(); ++i) {
      if (!(whole.*goes_on)) {
        written[i]->warning(
            "", std::string{"this step never runs, because the one before it never "} +
                    (is_sequence
                         ? R"(succeeds; put that one in a "race" with a "wait" or a "wait_until")"
                         : "fails"));
        break;
      }
      const Endings step = endings_of(i);
      whole.*goes_on = step.*goes_on;
      whole.*stops |= step.*stops;
      whole.at_once &= step.at_once;
    }
    set_endings(whole);
  }

  void enter(Self& self, Memory memory) const override { start(0, self, memory); }

  Status update(Self& self, Memory memory) const override {
    // Only a damaged record has no such step.
    if (memory[0] < 0 || std::cmp_greater_equal(memory[0], size())) return Status::Failed;
    for (Word& step = memory[0];;) {
      const Status status = advance(index_of(step), self, memory);
      if (status == Status::Running) return status;
      step = status == go_on_ ? step + 1 : static_cast<Word>(size());
      if (std::cmp_equal(step, size())) return status;
      start(index_of(step), self, memory);
    }
  }

 private:
  bool is_running(std::size_t index, ConstMemory memory) const override {
    return std::cmp_equal(index, memory[0]);
  }

  Status go_on_;
};

/// `parallel` runs its children together until all succeed or one fails; `race`, until one ends.
class Concurrent final : public Composite {
 public:
  static constexpr std::size_t most = 62;

  Concurrent(const Arguments& arguments, bool race)
      : Composite(arguments.activities(""), {"finished"}), race_(race) {
    if (size() > most)
      arguments.error("", "at most " + std::to_string(most) + " activities can run together");
    Endings whole{.success = !race, .failure = false};
    for (std::size_t i = 0; i < size(); ++i) {
      const Endings part = endings_of(i);
      whole.success = race ? whole.success || part.success : whole.success && part.success;
      whole.failure |= part.failure;
    }
    set_endings(whole);
  }

  void enter(Self& self, Memory memory) const override {
    for (std::size_t i = 0; i < size(); ++i) start(i, self, memory);
  }

  Status update(Self& self, Memory memory) const override {
    Status overall = Status::Succeeded;
    for (std::size_t i = 0; i < size(); ++i) {
      if (!is_running(i, memory)) continue;
      const Status status = advance(i, self, memory);
      if (status == Status::Running) {
        overall = status;
        continue;
      }
      memory[0] |= Word{1} << i;
      if (race_ || status == Status::Failed) return status;
    }
    return overall;
  }

 private:
  bool is_running(std::size_t index, ConstMemory memory) const override {
    return (memory[0] >> index & 1) == 0;
  }

  bool race_;
};

class Repeat final : public Composite {
 public:
  explicit Repeat(const Arguments& arguments) : Composite(body_of(arguments), {"left", "between"}) {
    if (arguments.has("times")) times_ = arguments.value("times", Type::Int);
    if (size() > 0) set_endings({.success = times_.has_value(), .failure = endings_of(0).failure});
  }

  void enter(Self& self, Memory memory) const override {
    memory[Left] = times_ ? std::max<Word>(self.integer(*times_), 0) : max_word;
    memory[Between] = 1;
  }

  Status update(Self& self, Memory memory) const override {
    // A body that takes no time would loop for ever, so at most one repetition starts on a tick.
    for (bool started = false; memory[Left] > 0; --memory[Left]) {
      if (memory[Between] != 0) {
        if (std::exchange(started, true)) return Status::Running;
        start(0, self, memory);
      }
      const Status status = advance(0, self, memory);
      memory[Between] = status == Status::Running ? 0 : 1;
      if (status != Status::Succeeded) return status;
    }
    return Status::Succeeded;
  }

 private:
  enum : std::uint8_t { Left, Between };

  static std::vector<std::unique_ptr<const Activity>> body_of(const Arguments& arguments) {
    std::vector<std::unique_ptr<const Activity>> body;
    if (auto activity = arguments.activity("do")) body.push_back(std::move(activity));
    return body;
  }

  bool is_running(std::size_t /*index*/, ConstMemory memory) const override {
    return memory[Between] == 0;
  }

  std::optional<Expression> times_;
};

}  // namespace

void add_composites(Vocabulary& vocabulary) {
  const Key children{"", "[activity]", "the activities"};
  vocabulary.add(predicted(ActivityPart{
      "sequence",
      "Runs activities in turn. Fails as soon as one fails.",
      {children},
      [](Arguments& a) { return std::make_unique<Sequential>(a, Status::Succeeded); }}));
  vocabulary.add(predicted(
      ActivityPart{"selector",
                   "Tries activities in turn. Succeeds as soon as one succeeds.",
                   {children},
                   [](Arguments& a) { return std::make_unique<Sequential>(a, Status::Failed); }}));
  vocabulary.add(predicted(
      ActivityPart{"parallel",
                   "Runs activities together. Succeeds when all have; fails when one does.",
                   {children},
                   [](Arguments& a) { return std::make_unique<Concurrent>(a, false); }}));
  vocabulary.add(
      predicted(ActivityPart{"race",
                             "Runs activities together, and ends as the first to finish does.",
                             {children},
                             [](Arguments& a) { return std::make_unique<Concurrent>(a, true); }}));
  vocabulary.add(predicted(
      ActivityPart{"repeat",
                   "Runs an activity again each time that it succeeds. Fails when it does.",
                   {{"do", "[activity]", "the activity; a list is a sequence", required},
                    {"times", "expression", "how often; for ever unless given"}},
                   make<Repeat>}));
}

}  // namespace statecast::builtins
