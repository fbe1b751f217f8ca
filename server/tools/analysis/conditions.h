// The situations in which a condition holds, in a form that can be compared with another's.
//
// Each thing that a condition reads or works out is a quantity, taken to be free of the others. So
// "never holds" is certain, while "can hold" may overlook that two quantities go together.
#pragma once

#include "model/behaviour.h"

namespace statecast::tools {

struct Quantity {
  /// What it depends on, from the least entangled to the most.
  enum class Source : std::uint8_t {
    Variable,  ///< One that files set.
    Input,
    World,    ///< A sense, the body or another entity.
    Derived,  ///< A latch, or worked out from others.
    Machine,  ///< Clocks, states and triggers, which taking a transition changes.
  };

  std::string name;  ///< As written, if it was a plain name.
  Source source = Source::Derived;
  Range bounds;
  bool is_float = false;
  /// It may wander to and fro across zero, rather than come to rest there.
  bool crosses_zero = false;
  std::vector<const Variable*> reads;
};

/// The quantities that matter, each within a range.
using Conjunction = std::map<const Quantity*, Range>;

/// Any one of several situations.
struct Disjunction {
  std::vector<Conjunction> cases;
  bool is_known = true;  ///< False if there was too much to keep.

  static Disjunction always() { return {{Conjunction{}}}; }
  bool is_never() const { return is_known && cases.empty(); }
};

Disjunction conjoin(const Disjunction& a, const Disjunction& b);

/// The conditions of one behaviour.
class Conditions {
 public:
  explicit Conditions(const Behaviour& behaviour);

  /// Where a transition's `when` is true, or false. Having none counts as true.
  const Disjunction& where(const Transition& transition, bool holds = true);

 private:
  Disjunction solve(const CompiledExpression& condition, StepIndex index, bool holds);
  Disjunction compare(const CompiledExpression& condition, const Step& step, bool holds);
  const Quantity& quantity(const CompiledExpression& condition, StepIndex index);
  const Quantity& difference(const Quantity& a, const Quantity& b);
  void describe_variable(Slot slot, Quantity& quantity) const;
  void describe_question(const PropertyQuery& question, bool is_own, Quantity& quantity) const;

  const Behaviour& behaviour_;
  std::map<Slot, const Variable*> variables_;
  /// By how each is worked out, so that two conditions share those that they have in common.
  std::map<std::vector<Word>, Quantity> quantities_;
  std::map<const Quantity*, Word> numbers_;
  std::map<const Step*, const Quantity*> by_step_;
  std::map<std::pair<const Transition*, bool>, Disjunction> solved_;
};

}  // namespace statecast::tools
