// A compiled condition or value. It knows what it reads, and when its result may next change.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/ramp.h"
#include "model/types.h"
#include "statecast/expression.h"
#include "statecast/function_ref.h"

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

/// Where an expression finds a list or a map.
struct CollectionSource {
  enum class From : std::uint8_t {
    Constant,  ///< `words`.
    Own,       ///< The environment's own collection number `index`, whose digest is at `slot`.
    Query,     ///< What `query` gives of the entity in the step's `a`.
    Payload,   ///< As many elements as the step's `b`, from word `a` of the event's payload.
    Range,     ///< The ints from 0 up to the step's `b`. It has no words.
    Local,     ///< The copy that a `let` has bound to the local in `slot`.
  };

  From from = From::Constant;
  std::uint16_t index = 0;
  Slot slot = 0;
  std::size_t stride = 1;
  PropertyQuery query;
  std::shared_ptr<const std::vector<Word>> words;
};

/// The elements that a `CollectionSource` has now.
struct CollectionView {
  std::span<const Word> words;
  std::size_t stride = 1;
  std::size_t size = 0;

  /// Zero if there is no such word.
  Word at(Word index, Word part) const {
    const bool exists =
        index >= 0 && std::cmp_less(index, size) && part >= 0 && std::cmp_less(part, stride);
    return exists ? words[index_of(index) * stride + index_of(part)] : 0;
  }
};

/// What an expression is evaluated against.
class Environment {
 public:
  explicit Environment(const Word* words) : words_(words) {}
  Environment(const Environment&) = default;
  Environment& operator=(const Environment&) = default;
  virtual ~Environment() = default;

  const Word* words() const { return words_; }
  Word word(Slot slot) const { return words_[slot]; }
  /// Of a variable that has a rate.
  Ramp ramp(Slot slot) const { return Ramp::from_words(words_ + slot); }

  /// `subject` is the entity to read, or 0 for the environment's own.
  virtual Word ask(const PropertyQuery& query, Word subject, Tick tick) const = 0;
  virtual Word draw(Word low, Word high) const = 0;
  /// For a source that is `Own` or a `Query`. For a `Payload`, the whole payload.
  virtual std::span<const Word> elements(const CollectionSource& /*source*/,
                                         Word /*subject*/) const {
    return {};
  }

  /// A word of a name that a loop, a `let` or a parameter has bound. Zero if none has.
  Word local(Word slot) const;
  std::span<const Word> local_list(Slot slot) const;
  /// Gives the locals from `first` on these words, while `body` runs.
  template <typename Body>
  void bind(Word first, std::span<const Word> values, const Body& body) const {
    const Locals inner{locals_, first, values};
    locals_ = &inner;
    body();
    locals_ = inner.outer;
  }

 private:
  struct Locals {
    const Locals* outer;
    Word first;
    std::span<const Word> values;
  };

  const Word* words_;
  mutable const Locals* locals_ = nullptr;  ///< A chain through the call stack, innermost first.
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
  // Names and tables.
  Local,  ///< The local in `value`.
  Cell,   ///< Word `b` of row `a`, in the expression's column number `value`.
  // The operand `a` of those after the first is a step of `Collection`, as is the `b` of `Same`.
  Collection,  ///< The expression's collection number `value`. As a word it is 0.
  Size,
  Element,  ///< Word `value` of element `b`. In place of a 0, it gives `c`.
  Find,     ///< The index of the first element that starts with the word `b`, or -1.
  Same,
  // Loops. They bind each index to the local in `value`, and skip the elements for which `b` is 0.
  Count,
  Sum,    ///< Of `c`.
  First,  ///< An index, or -1.
  Best,   ///< The index with the highest `c`, or -1.
  Pick,   ///< An index that is drawn with `c` as its weight, or -1.
  // Text.
  Format,  ///< Word `b` of the expression's format number `value`, which reads the steps in `a`.
  Group,   ///< Joins steps into one operand. It is never evaluated.
};

constexpr bool is_arithmetic(Op op) { return op >= Op::Add && op <= Op::Abs; }
constexpr bool is_rounding(Op op) { return op >= Op::Floor && op <= Op::Round; }

constexpr bool is_of_floats(Op op) { return op >= Op::Sqrt && op <= Op::Yaw; }
constexpr bool is_loop(Op op) { return op >= Op::Count && op <= Op::Pick; }

/// Actions number their locals from 0. An expression's own start here.
inline constexpr Word first_hoisted_local = 1 << 20;
inline constexpr Word first_index_local = 2 << 20;
/// A list is bound at this plus its local, since it has any number of words.
inline constexpr Word first_list_local = 3 << 20;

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
    /// A list or a map is one step of `Op::Collection`. Only a result may list its elements.
    std::vector<StepIndex> parts;
    std::string name;  ///< If it was written as a plain name.
  };

  /// What the result is for, and so what its words are.
  enum class Use : std::uint8_t {
    Value,
    // Changes to a list or a map.
    Put,        ///< An index or a key, and then the element.
    Insert,     ///< An index, and then the element.
    Erase,      ///< An index.
    EraseEach,  ///< A loop, whose elements go.
    Sort,       ///< A loop, whose `c` rises.
    Shuffle,
    // What `Self::run_loop` binds, from `local` on.
    Bind,  ///< The value, for one round.
    Each,  ///< A loop. Each round has the index, and then the element with its key.
  };

  struct ColumnRef {
    const Table* table = nullptr;
    std::size_t column = 0;
  };
  /// Gives one word of a text that has values put into it.
  using Format = std::function<Word(const CompiledExpression&, const Environment&, Tick, Word)>;

  std::vector<ExpressionStep> steps{ExpressionStep{}};
  std::vector<PropertyQuery> queries;
  /// The constant steps whose words are rounded, and what they are rounded from.
  std::vector<std::pair<StepIndex, Rational>> exact_constants;
  Term result{Type::Float, {0}};
  /// Steps that draw random numbers and have several users. Each is evaluated once, before the
  /// rest, into a local from `first_hoisted_local` on.
  std::vector<StepIndex> hoisted;
  Use use = Use::Value;
  Slot local = 0;
  /// In an exchange, gives the entity whose variable is set, unless that is the running one.
  std::optional<StepIndex> holder;
  std::vector<CollectionSource> collections;
  std::vector<ColumnRef> columns;
  std::vector<Format> formats;
  std::vector<Term> named;     ///< Each name that it reads, for explanations.
  std::vector<Slot> triggers;  ///< The triggers that it reads.
  Reads reads = 0;
  bool drifts = false;  ///< Whether its value can change while nothing is written.
  std::string source;

  static CompiledExpression of(Word constant) {
    return {.steps = {{}, {.value = constant}}, .result = {Type::Int, {1}}};
  }

  /// The first word of the result.
  [[gnu::always_inline]] Word evaluate(const Environment& environment, Tick tick) const {
    return hoisted.empty() ? evaluate(result.parts.front(), environment, tick)
                           : evaluate_after_hoisted(environment, tick);
  }
  Word evaluate(StepIndex index, const Environment& environment, Tick tick) const {
    // Most steps are leaves; they are not worth a call.
    const ExpressionStep& step = steps[index];
    if (step.op == Op::Constant) return step.value;
    if (step.op == Op::Load) return environment.word(static_cast<Slot>(step.value));
    return compute(step, environment, tick);
  }
  /// Writes all the words of `term`, and returns them. Hoisted steps must have been evaluated.
  std::span<const Word> evaluate(const Term& term, const Environment& environment, Tick tick,
                                 std::span<Word> out) const;
  /// As `evaluate`, for a term of any type. The words last only for the call.
  void read(const Term& term, const Environment& environment, Tick tick,
            FunctionRef<void(std::span<const Word>)> visit) const;
  std::vector<Word> value(const Term& term, const Environment& environment, Tick tick) const;
  /// All the words of the result.
  std::vector<Word> value(const Environment& environment, Tick tick) const;
  /// Evaluates the hoisted steps, and runs `body` while their locals are bound.
  template <typename Body>
  void with_hoisted(const Environment& environment, Tick tick, const Body& body) const {
    if (hoisted.empty()) return body();
    bind_hoisted(0, environment, tick, body);
  }

  /// Empty unless the step is one of `Op::Collection`.
  CollectionView view(StepIndex index, const Environment& environment, Tick tick) const;
  /// Visits the index of each element that a loop does not skip, while that index is bound. It
  /// stops once `visit` returns false.
  void each_match(const ExpressionStep& loop, const Environment& environment, Tick tick,
                  FunctionRef<bool(Word)> visit) const;

  /// A number's word as it would be if the last `levels` of the arithmetic on the way to it, and
  /// the constants within those, were not rounded.
  Rational evaluate_exactly(StepIndex index, const Environment& environment, Tick tick,
                            Word levels = max_word) const;

  /// The first tick after `tick` on which the result may change, unless something that it reads is
  /// written first. It may be early, but is never late. If the result depends on another entity,
  /// which can change at any time, it is `tick` itself. It is `limit` if that is sooner.
  Tick next_change(const Environment& environment, Tick tick, Tick limit = Tick::never()) const {
    return drifts && tick < limit ? find_next_change(environment, tick, limit) : limit;
  }

  /// Whether an `Ask` is about the room or another entity, rather than the environment's own.
  bool asks_another(const ExpressionStep& ask) const {
    const bool has_subject = steps[ask.a].op != Op::Constant || steps[ask.a].value != 0;
    return has_subject || queries[index_of(ask.value)].drift == Drift::Unknown;
  }
  /// The steps that the result depends on, in rising order. Folding constants leaves others behind.
  std::vector<StepIndex> live_steps() const;
  /// The result, if it depends on nothing.
  std::optional<Constant> constant() const { return constant(result); }
  std::optional<Constant> constant(const Term& term) const;
  /// Empty unless the step is a constant whose word is rounded.
  std::optional<Rational> exact_constant(StepIndex index) const;

 private:
  Word compute(const ExpressionStep& step, const Environment& environment, Tick tick) const;
  Word compute_arithmetic(const ExpressionStep& step, const Environment& environment,
                          Tick tick) const;
  Word compute_from_data(const ExpressionStep& step, const Environment& environment,
                         Tick tick) const;
  Word compute_loop(const ExpressionStep& loop, const Environment& environment, Tick tick) const;
  void bind_hoisted(std::size_t first, const Environment& environment, Tick tick,
                    FunctionRef<void()> body) const;
  [[gnu::cold]] Word evaluate_after_hoisted(const Environment& environment, Tick tick) const;
  bool is_collection(const Term& term) const {
    return !term.parts.empty() && steps[term.parts.front()].op == Op::Collection;
  }
  Tick find_next_change(const Environment& environment, Tick tick, Tick limit) const;
};

}  // namespace statecast
