// A compiled condition or value. It knows what it reads, and when its result may next change.
#pragma once

#include <string>
#include <vector>

#include "core/ramp.h"
#include "model/types.h"
#include "statecast/expression.h"

namespace statecast {

/// A bit mask of what is read or written. Slots share bits, so the mask may have false positives,
/// which only wake an entity early.
using Reads = std::uint32_t;
inline constexpr Reads reads_body = Reads{1} << 31;
inline constexpr Reads reads_room = Reads{1} << 30;
inline constexpr Reads reads_states = Reads{1} << 29;
constexpr Reads reads_slot(Slot slot) { return Reads{1} << (slot % 29); }

/// How a property changes over time while nothing is written.
enum class Drift : std::uint8_t { None, OneWay, Unknown };

/// A read of something other than the entity's own variables. The environment interprets it.
struct PropertyQuery {
  std::uint8_t property = 0;
  std::uint8_t part = 0;  ///< Which word of the value.
  Drift drift = Drift::None;
  Word detail = 0;
};

/// What an expression is evaluated against.
class Environment {
 public:
  explicit Environment(const Word* words) : words_(words) {}
  Environment(const Environment&) = default;
  Environment& operator=(const Environment&) = default;
  virtual ~Environment() = default;

  Word word(Slot slot) const { return words_[slot]; }
  /// Of a variable that has a rate.
  Ramp ramp(Slot slot) const { return Ramp::from_words(words_ + slot); }

  /// `subject` is the entity to read, or 0 for the environment's own.
  virtual Word ask(const PropertyQuery& query, Word subject, Tick tick) const = 0;
  virtual Word draw(Word low, Word high) const = 0;

 protected:
  const Word* words() const { return words_; }

 private:
  const Word* words_;
};

enum class Op : std::uint8_t {
  // These read the environment.
  Load,      ///< The slot in `value`.
  LoadRamp,  ///< The same, bounded by the constants `a` and `b`.
  Ask,       ///< PropertyQuery number `value` about `a`.
  Random,
  // These depend on their operands alone.
  Constant,
  Not,
  And,
  Or,
  Select,
  Equal,
  Less,
  // Arithmetic, which can also be done exactly.
  Add,
  Subtract,
  MultiplyInt,
  MultiplyFloat,
  Divide,
  Remainder,
  Min,
  Max,
  Abs,
  // These round their operand, whose arithmetic is exact for as many levels as `value` says.
  Floor,
  Ceil,
  Round,
  // These are of floats.
  Sqrt,
  Sin,
  Cos,
  Length,
  Yaw,
};

constexpr bool is_arithmetic(Op op) { return op >= Op::Add && op <= Op::Abs; }
constexpr bool is_rounding(Op op) { return op >= Op::Floor && op <= Op::Round; }

using StepIndex = std::uint16_t;

/// One operation on single words. Operands are earlier steps; step 0 is the constant 0, and stands
/// in for operands that are not used.
struct ExpressionStep {
  Op op = Op::Constant;
  StepIndex a = 0, b = 0, c = 0;
  Word value = 0;
};

/// The result of an operation that depends on its operands alone.
Word apply(Op op, Word a, Word b, Word c);
/// Of arithmetic, or of rounding, which has no use for `b`.
Rational apply_exactly(Op op, const Rational& a, const Rational& b);

struct CompiledExpression {
  /// A value within the expression: the step that gives each of its words.
  struct Term {
    Type type;
    std::vector<StepIndex> parts;
    std::string name;  ///< If it was written as a plain name.
  };

  std::vector<ExpressionStep> steps{ExpressionStep{}};
  std::vector<PropertyQuery> queries;
  /// The constant steps whose words are rounded, and what they are rounded from.
  std::vector<std::pair<StepIndex, Rational>> exact_constants;
  Term result{Type::Float, {0}};
  std::vector<Term> named;     ///< Each name that it reads, for explanations.
  std::vector<Slot> triggers;  ///< The triggers that it reads.
  Reads reads = 0;
  bool drifts = false;  ///< Whether its value can change while nothing is written.
  std::string source;

  static CompiledExpression of(Word constant) {
    return {.steps = {{}, {.value = constant}}, .result = {Type::Int, {1}}};
  }

  /// The first word of the result.
  Word evaluate(const Environment& environment, Tick tick) const {
    return evaluate(result.parts.front(), environment, tick);
  }
  Word evaluate(StepIndex index, const Environment& environment, Tick tick) const {
    // Most steps are leaves; they are not worth a call.
    const ExpressionStep& step = steps[index];
    if (step.op == Op::Constant) return step.value;
    if (step.op == Op::Load) return environment.word(static_cast<Slot>(step.value));
    return compute(step, environment, tick);
  }
  /// Writes all the words of `term`, and returns them.
  std::span<const Word> evaluate(const Term& term, const Environment& environment, Tick tick,
                                 std::span<Word> out) const;

  /// A number's word as it would be if the last `levels` of the arithmetic on the way to it, and
  /// the constants within those, were not rounded.
  Rational evaluate_exactly(StepIndex index, const Environment& environment, Tick tick,
                            Word levels = max_word) const;

  /// The first tick after `tick` on which the result may change, unless something that it reads is
  /// written first. It may be early, but is never late. If the result depends on another entity,
  /// which can change at any time, it is `tick` itself.
  Tick next_change(const Environment& environment, Tick tick) const {
    return drifts ? find_next_change(environment, tick) : Tick::never();
  }

  /// Whether an `Ask` is about the room or another entity, rather than the environment's own.
  bool asks_another(const ExpressionStep& ask) const {
    const bool has_subject = steps[ask.a].op != Op::Constant || steps[ask.a].value != 0;
    return has_subject || queries[index_of(ask.value)].drift == Drift::Unknown;
  }
  /// The steps that the result depends on, in rising order. Folding constants leaves others behind.
  std::vector<StepIndex> live_steps() const;
  /// The result, if it depends on nothing.
  std::optional<Constant> constant() const;
  /// Empty unless the step is a constant whose word is rounded.
  std::optional<Rational> exact_constant(StepIndex index) const;

 private:
  Word compute(const ExpressionStep& step, const Environment& environment, Tick tick) const;
  Tick find_next_change(const Environment& environment, Tick tick) const;
};

}  // namespace statecast
