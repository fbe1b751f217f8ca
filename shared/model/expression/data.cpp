// Evaluates the steps that read locals, tables, lists and maps.
#include <algorithm>

#include "model/expression/expression.h"
#include "model/table.h"

namespace statecast {

Word Environment::local(Word slot) const {
  for (const Locals* each = locals_; each != nullptr; each = each->outer) {
    if (slot >= each->first && slot - each->first < std::ssize(each->values))
      return each->values[index_of(slot - each->first)];
  }
  return 0;
}

std::span<const Word> Environment::local_list(Slot slot) const {
  for (const Locals* each = locals_; each != nullptr; each = each->outer) {
    if (each->first == first_list_local + slot) return each->values;
  }
  return {};
}

CollectionView CompiledExpression::view(StepIndex index, const Environment& environment,
                                        Tick tick) const {
  using From = CollectionSource::From;
  const ExpressionStep& step = steps[index];
  if (step.op != Op::Collection) return {};
  const CollectionSource& list = collections[index_of(step.value)];
  const Word a = evaluate(step.a, environment, tick);
  const auto count = [&] {
    return index_of(std::clamp<Word>(evaluate(step.b, environment, tick), 0, limits::elements));
  };
  if (list.from == From::Range) return {.stride = 0, .size = count()};

  std::span<const Word> words = list.from == From::Constant ? *list.words
                                : list.from == From::Local  ? environment.local_list(list.slot)
                                                            : environment.elements(list, a);
  if (list.from == From::Payload) {
    words = words.subspan(index_of(std::clamp<Word>(a, 0, std::ssize(words))));
    words = words.first(std::min(count(), words.size() / list.stride) * list.stride);
  }
  return {words, list.stride, words.size() / list.stride};
}

void CompiledExpression::each_match(const ExpressionStep& loop, const Environment& environment,
                                    Tick tick, FunctionRef<bool(Word)> visit) const {
  const auto size = static_cast<Word>(view(loop.a, environment, tick).size);
  Word index = 0;
  environment.bind(loop.value, {&index, 1}, [&] {
    while (index < size && (evaluate(loop.b, environment, tick) == 0 || visit(index))) ++index;
  });
}

Word CompiledExpression::compute_loop(const ExpressionStep& loop, const Environment& environment,
                                      Tick tick) const {
  const auto score = [&] { return evaluate(loop.c, environment, tick); };
  const auto sum_of = [&](const auto& term) {
    Word sum = 0;
    each_match(loop, environment, tick, [&](Word /*index*/) {
      sum = saturating_add(sum, term());
      return true;
    });
    return sum;
  };
  if (loop.op == Op::Count) return sum_of([] { return 1; });
  if (loop.op == Op::Sum) return sum_of(score);

  const auto weight = [&] { return std::max<Word>(score(), 0); };
  Word left = loop.op == Op::Pick ? sum_of(weight) : 0;
  if (loop.op == Op::Pick && left == 0) return -1;
  if (loop.op == Op::Pick) left = environment.draw(1, left);
  Word found = -1;
  Word highest = 0;
  each_match(loop, environment, tick, [&](Word index) {
    if (loop.op != Op::Best) {
      found = index;
      return loop.op == Op::Pick && (left -= weight()) > 0;
    }
    if (const Word own = score(); found < 0 || own > highest) {
      found = index;
      highest = own;
    }
    return true;
  });
  return found;
}

Word CompiledExpression::compute_from_data(const ExpressionStep& step,
                                           const Environment& environment, Tick tick) const {
  const auto operand = [&](StepIndex i) { return evaluate(i, environment, tick); };
  const auto list = [&](StepIndex i) { return view(i, environment, tick); };
  switch (step.op) {
    case Op::Local: return environment.local(step.value);
    case Op::Cell: {
      const auto& [table, column] = columns[index_of(step.value)];
      return table->cell(operand(step.a), column, index_of(operand(step.b)));
    }
    case Op::Size: return static_cast<Word>(list(step.a).size);
    case Op::Element: {
      const Word word = list(step.a).at(operand(step.b), step.value);
      return word != 0 ? word : operand(step.c);
    }
    case Op::Find: {
      const auto [words, stride, size] = list(step.a);
      const Word wanted = operand(step.b);
      for (std::size_t i = 0; i < size && stride > 0; ++i) {
        if (words[i * stride] == wanted) return static_cast<Word>(i);
      }
      return -1;
    }
    case Op::Same: return std::ranges::equal(list(step.a).words, list(step.b).words) ? 1 : 0;
    case Op::Format:
      return formats[index_of(step.value)](*this, environment, tick, operand(step.b));
    default: return is_loop(step.op) ? compute_loop(step, environment, tick) : 0;
  }
}

}  // namespace statecast
