// Turns transitions' conditions into disjunctive normal form over ranges, so they can be compared.
//
// Each value that a condition reads or computes is a quantity, assumed independent of the others.
// So "never holds" is certain, while "can hold" may overlook that two quantities are correlated.
#pragma once

#include "model/behaviour.h"
#include "model/event.h"

namespace statecast::tools {

struct Quantity {
  /// What the quantity depends on, from the most independent source to the least.
  enum class Source : std::uint8_t {
    Variable,  ///< A variable that the game's files set.
    Input,
    World,    ///< A sense, the body or another entity.
    Derived,  ///< A latch, or a value computed from other quantities.
    Machine,  ///< Clocks, states and triggers, which taking a transition changes.
  };

  std::string name;  ///< As written, if it was a plain name.
  Source source = Source::Derived;
  Range bounds;
  bool is_float = false;
  /// The value may oscillate around zero, rather than come to rest there.
  bool crosses_zero = false;
  std::vector<const Variable*> reads;
};

/// Holds when every listed quantity is within its range.
using Conjunction = std::map<const Quantity*, Range>;

/// Holds when any of its cases does.
struct Disjunction {
  std::vector<Conjunction> cases;
  bool is_known = true;  ///< False if the cases were too many or too large to keep.

  static Disjunction always() { return {{Conjunction{}}}; }
  bool is_never() const { return is_known && cases.empty(); }
};

Disjunction conjoin(const Disjunction& a, const Disjunction& b);

/// Solves and caches the conditions of one behaviour.
class Conditions {
 public:
  Conditions(const Behaviour& behaviour, std::span<const PayloadField> room_parameters);

  /// The cases in which a transition's `when` equals `holds`. A missing `when` counts as true.
  /// They are unknown if it reads a room parameter, whose value here is only that of one room.
  const Disjunction& where(const Transition& transition, bool holds = true);

 private:
  Disjunction solve(const CompiledExpression& condition, StepIndex index, bool holds);
  Disjunction compare(const CompiledExpression& condition, const ExpressionStep& step, bool holds);
  const Quantity& quantity(const CompiledExpression& condition, StepIndex index);
  const Quantity& difference(const Quantity& a, const Quantity& b);
  void describe_variable(Slot slot, Quantity& quantity) const;
  void describe_question(const PropertyQuery& question, bool is_own, Quantity& quantity) const;

  const Behaviour& behaviour_;
  std::span<const PayloadField> room_parameters_;
  std::map<Slot, const Variable*> variables_;
  /// Keyed by operation and operands, so that conditions share their common subexpressions.
  std::map<std::vector<Word>, Quantity> quantities_;
  std::map<const Quantity*, Word> numbers_;
  std::map<const ExpressionStep*, const Quantity*> by_step_;
  std::map<std::pair<const Transition*, bool>, Disjunction> solved_;
};

}  // namespace statecast::tools
