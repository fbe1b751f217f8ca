// Feeds arbitrary text to the expression compiler. Whatever compiles must evaluate, and must keep
// its value for as long as `next_change` promises.
#include <array>
#include <cstdlib>

#include "compiler/expression/compile.h"

namespace statecast {
namespace {

/// One name of each type, and of each way to be stored.
class SampleScope final : public Scope {
 public:
  std::optional<Symbol> find(std::string_view name) override {
    const Type mood = Type::enumeration(std::array<std::string, 2>{"calm", "angry"});
    const Type pair = Type::record({{"until", Type::Float}, {"count", Type::Int}});
    if (name == "f") return stored(Type::Float, 0);
    if (name == "i") return stored(Type::Int, 1);
    if (name == "b") return stored(Type::Bool, 2);
    if (name == "t") return stored(Type::Trigger, 2);
    if (name == "e") return stored(Type::Entity, 2);
    if (name == "mood") return stored(mood, 1);
    if (name == "v") return stored(Type::Vector, 0);
    if (name == "s") return stored(Type::Text, 0);
    if (name == "pair") return stored(pair, 0);
    if (name == "ints") return Symbol::of({Type::list(Type::Int, 4), {3, -max_word, 0}});
    if (name == "pairs") return Symbol::of({Type::list(pair, 4), {90'000, 1, max_word, -2}});
    if (name == "ages") return Symbol::of({Type::map(Type::Int, Type::Float, 4), {7, 30'000}});
    if (name == "up") return Symbol{Type::Float, Symbol::Stored{3, Range{}}};
    if (name == "down") return Symbol{Type::Float, Symbol::Stored{6, Range{-90'000, 90'000}}};
    if (name == "time") return Symbol{Type::Float, Symbol::Queried{{.drift = Drift::OneWay}}};
    if (name == "calm") return Symbol::of(Constant::blank(mood));
    if (name == "true") return Symbol::of({Type::Bool, {1}});
    return std::nullopt;
  }
  Symbol member(std::string_view name) override {
    if (name != "position") throw NameError{"no such member"};
    return {Type::Vector, Symbol::Queried{{.drift = Drift::Unknown}}};
  }
  Symbol in_state(std::string_view /*name*/) override { return stored(Type::Bool, 2); }
  std::vector<std::string> names() const override { return {"mood", "down", "time"}; }
  Ticks tick_rate() const override { return 30; }

 private:
  static Symbol stored(Type type, Slot slot) { return {std::move(type), Symbol::Stored{slot}}; }
};

class SampleEntity final : public Environment {
 public:
  using Environment::Environment;

  Word ask(const PropertyQuery& question, Word subject, Tick tick) const override {
    return question.drift == Drift::Unknown && subject == 0 ? 0 : Word{tick.number} * 2000;
  }
  Word draw(Word low, Word /*high*/) const override { return low; }
};

void check_foresight(const CompiledExpression& expression, const Environment& entity) {
  const auto value_at = [&](Tick tick) { return expression.value(entity, tick); };
  const Tick now{10};
  const Ticks steady = expression.next_change(entity, now) - now;
  if (steady < 0) std::abort();
  for (const Ticks later : {Ticks{1}, Ticks{7}, steady / 2, steady - 1}) {
    if (later > 0 && later < steady && value_at(now + later) != value_at(now)) std::abort();
  }
}

void try_expression(std::string_view text) {
  constexpr std::array<std::array<Word, 10>, 3> records{{
      {90'000, 3, 1, -30'000, 2000, 0, 80'000, -7000, 5},
      {max_word, -max_word, 0, -max_word, INT32_MAX, 10, 0, -INT32_MAX, 0},
      {},
  }};
  SampleScope scope;
  Diagnostics diagnostics;
  const auto expression =
      compile_expression(Node::scalar(std::string{text}), {.may_draw = true}, scope, diagnostics);
  if (expression.has_value() != diagnostics.ok()) std::abort();
  if (!expression) return;
  for (const auto& record : records) check_foresight(*expression, SampleEntity{record.data()});
}

}  // namespace
}  // namespace statecast

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  statecast::try_expression(std::string(data, data + size));
  return 0;
}
