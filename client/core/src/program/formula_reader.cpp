// Verifies a program's expressions.
#include "program/kind_reader.h"
#include "runtime/entity_view.h"

namespace statecast::client {
namespace {

PropertyQuery read_query(const KindReader& reader, const wire::Query& source) {
  const auto property = static_cast<Property>(source.property());
  const Word detail = source.detail();
  const bool is_vector = property == Property::Position || property == Property::Home ||
                         property == Property::Velocity;
  std::size_t parts = is_vector ? 3 : 1;
  bool is_known = property <= Property::Other && property != Property::Variable;
  if (source.of_another()) {
    is_known = property <= Property::InNamed || property == Property::In;
    if (property == Property::Variable) parts = max_value_words;
  } else if (property == Property::Payload) {
    constexpr Word words = Payload::usual_words;
    parts = detail >= 0 && detail < words ? static_cast<std::size_t>(words - detail) : 0;
  } else if (property >= Property::In && property <= Property::Failed) {
    is_known = detail >= 0 && detail < std::ssize(reader.definition.states);
  }
  reader.require(is_known && source.part() < parts, "an expression asks for what is not there");
  // The runtime sends a query of unknown drift to the world, and answers any other itself.
  return {source.property(), source.part(), source.of_another() ? Drift::Unknown : Drift::None,
          detail};
}

/// Whether a step whose operands exist reads only what is there.
bool is_sound(const KindReader& reader, const CompiledExpression& expression,
              const ExpressionStep& step) {
  const auto is_constant = [&](StepIndex index) {
    return expression.steps[index].op == Op::Constant;
  };
  switch (step.op) {
    case Op::Load: return step.value >= 0 && step.value < std::ssize(reader.behaviour.initial);
    case Op::LoadRamp:
      return reader.variable(step.value).has_rate && is_constant(step.a) && is_constant(step.b) &&
             expression.steps[step.a].value <= expression.steps[step.b].value;
    case Op::Ask:
      return step.value >= 0 && step.value < std::ssize(expression.queries) &&
             (step.a == 0 ||
              expression.queries[static_cast<std::size_t>(step.value)].drift == Drift::Unknown);
    case Op::Cell: return step.value >= 0 && step.value < std::ssize(expression.columns);
    case Op::Collection: return step.value >= 0 && step.value < std::ssize(expression.collections);
    case Op::Random:
    case Op::Pick: return false;
    default:
      if (step.op == Op::Local || is_loop(step.op))
        return step.value >= 0 && step.value <= UINT32_MAX;
      return step.op < Op::Format && (!is_rounding(step.op) || step.value >= 0);
  }
}

CollectionSource read_collection(const KindReader& reader, const wire::FormulaCollection& source) {
  using From = CollectionSource::From;
  CollectionSource list{.from = static_cast<From>(source.from()), .slot = source.slot()};
  if (list.from == From::Constant) {
    std::vector<Word> words;
    for (const Word word : reader.copier.view(source.words())) words.push_back(saturate(word));
    reader.require(source.stride() > 0 && words.size() <= limits::collection_words,
                   "a constant list is malformed");
    list.stride = std::max<std::size_t>(source.stride(), 1);
    list.words = std::make_shared<const std::vector<Word>>(std::move(words));
  } else if (const Variable* own =
                 list.from == From::Own ? reader.collection(list.slot) : nullptr) {
    list.index = own->collection;
    list.stride = own->type.stride();
  } else {
    reader.require(list.from == From::Range, "an expression reads a list that is not there");
    list.from = From::Range;
  }
  return list;
}

/// Null unless the step is a list or a map.
const CollectionSource* collection_at(const CompiledExpression& expression, StepIndex index) {
  const ExpressionStep& step = expression.steps[index];
  return step.op == Op::Collection ? &expression.collections[index_of(step.value)] : nullptr;
}

/// The most elements that the step can give.
std::uint64_t capacity_at(const KindReader& reader, const CompiledExpression& expression,
                          StepIndex index) {
  const CollectionSource* list = collection_at(expression, index);
  if (list == nullptr) return 0;
  if (list->words) return list->words->size() / list->stride;
  if (list->from == CollectionSource::From::Own) return reader.variable(list->slot).type.capacity;
  const ExpressionStep& count = expression.steps[expression.steps[index].b];
  return count.op == Op::Constant ? std::clamp<Word>(count.value, 0, limits::elements)
                                  : limits::elements;
}

/// What one evaluation of a step takes.
struct Cost {
  std::uint64_t least = 0;  ///< Steps, if each loop goes round once.
  std::uint64_t most = 0;   ///< Steps, if every list is full.
  std::size_t loops = 0;    ///< How many are inside one another.
};

/// Steps may share operands, so a short list can take exponential time to evaluate.
Cost cost_of(const KindReader& reader, const CompiledExpression& expression,
             const ExpressionStep& step, std::span<const Cost> costs) {
  const auto [a, b, c] = std::array{costs[step.a], costs[step.b], costs[step.c]};
  const std::uint64_t elements = capacity_at(reader, expression, step.a);
  std::uint64_t rest = b.most + c.most;
  if (is_loop(step.op)) rest = elements * (1 + rest);
  if (step.op == Op::Find) rest += elements;
  if (step.op == Op::Same && elements > 0)
    rest += elements * collection_at(expression, step.a)->stride;
  return {1 + a.least + b.least + c.least, std::min(1 + a.most + rest, program_work + 1),
          std::max({a.loops, b.loops, c.loops}) + (is_loop(step.op) ? 1 : 0)};
}

std::vector<Cost> read_steps(const KindReader& reader, const wire::Formula& source,
                             CompiledExpression& expression) {
  std::vector<Cost> costs(1);
  for (const wire::Step& each : reader.copier.view(source.steps())) {
    const ExpressionStep step{static_cast<Op>(each.op()), each.a(), each.b(), each.c(),
                              saturate(each.value())};
    if (!reader.require(std::max({step.a, step.b, step.c}) < costs.size(),
                        "a step comes before its operand"))
      break;
    const Cost cost = cost_of(reader, expression, step, costs);
    reader.require(cost.least <= limits::expression_work &&
                       cost.loops <= limits::expression_depth &&
                       expression.steps.size() <= limits::expression_steps,
                   "an expression takes too many steps");
    if (!reader.require(is_sound(reader, expression, step), "an expression has a bad step")) break;
    expression.steps.push_back(step);
    costs.push_back(cost);
  }
  return costs;
}

Rational read_exact(const KindReader& reader, const wire::ExactConstant& source) {
  // The terms of a Rational have 126 bits.
  constexpr Word bound = Word{1} << 62;
  const auto term = [&](Word high, std::uint64_t low) {
    return reader.require(high >= -bound && high < bound, "a fraction is too large")
               ? Wide{high} << 64 | low
               : 1;
  };
  const Wide denominator = term(source.denominator_high(), source.denominator_low());
  if (!reader.require(denominator > 0, "a fraction has no denominator")) return {};
  return {term(source.numerator_high(), source.numerator_low()), denominator};
}

using Use = CompiledExpression::Use;
constexpr const char* wrong_result = "an expression has the wrong result";

/// The caller checks the use, and the size of the result. After a fault, that result is step 0.
CompiledExpression read_expression(const KindReader& reader, const wire::Formula& source) {
  ManifestCopier& copier = reader.copier;
  CompiledExpression expression;
  copier.spend(sizeof expression);
  for (const wire::Query& query : copier.view(source.queries()))
    expression.queries.push_back(read_query(reader, query));
  expression.collections =
      copier.list(source.collections(), [&](auto& each) { return read_collection(reader, each); });
  for (const wire::FormulaColumn& column : copier.view(source.columns()))
    expression.columns.push_back(reader.column(column));
  expression.use = static_cast<Use>(source.use());
  expression.local = source.local();
  const std::vector<Cost> costs = read_steps(reader, source, expression);

  const auto exact_constants = copier.view(source.exact_constants());
  reader.require(exact_constants.size() <= expression.steps.size(),
                 "an expression has too many fractions");
  for (const wire::ExactConstant& exact : exact_constants)
    expression.exact_constants.emplace_back(exact.step(), read_exact(reader, exact));
  for (const Slot slot : copier.view(source.triggers())) {
    reader.require(reader.variable(slot).type.is_trigger(),
                   "an expression uses up what is not a trigger");
    expression.triggers.push_back(slot);
  }

  const auto result = copier.view(source.result());
  const auto exists = [&](StepIndex index) { return index < expression.steps.size(); };
  if (!reader.require(std::ranges::all_of(result, exists), wrong_result)) return expression;
  expression.result.parts.assign(result.begin(), result.end());
  for (const StepIndex part : result) reader.add_work(1 + costs[part].most);
  return expression;
}

/// Whether the result is that many plain words.
bool has_words(const CompiledExpression& expression, std::size_t least, std::size_t most) {
  const std::vector<StepIndex>& parts = expression.result.parts;
  return parts.size() >= least && parts.size() <= most &&
         collection_at(expression, parts.front()) == nullptr;
}

/// Null unless the result is one loop.
const ExpressionStep* loop_of(const CompiledExpression& expression) {
  const std::vector<StepIndex>& parts = expression.result.parts;
  return parts.size() == 1 && is_loop(expression.steps[parts[0]].op) ? &expression.steps[parts[0]]
                                                                     : nullptr;
}

bool can_edit(const CompiledExpression& edit, const Variable& collection) {
  const bool is_list = collection.type.base == Type::List;
  const std::size_t element_words = collection.type.stride() + (is_list ? 1 : 0);
  switch (edit.use) {
    case Use::Value: return true;  // The runtime checks that the words fit.
    case Use::Put: return has_words(edit, element_words, element_words);
    case Use::Insert: return is_list && has_words(edit, element_words, element_words);
    case Use::Erase: return has_words(edit, 1, 1);
    case Use::EraseEach:
    case Use::Sort: {
      const ExpressionStep* loop = loop_of(edit);
      const CollectionSource* list = loop != nullptr ? collection_at(edit, loop->a) : nullptr;
      return list != nullptr && list->from == CollectionSource::From::Own &&
             list->index == collection.collection;
    }
    default: return false;
  }
}

/// Gives a harmless expression in place of a faulty one.
CompiledExpression checked(const KindReader& reader, CompiledExpression expression, bool is_right) {
  if (reader.require(is_right, wrong_result)) return expression;
  return {};
}

}  // namespace

CompiledExpression read_formula(const KindReader& reader, const wire::Formula& source,
                                std::size_t words) {
  CompiledExpression value = read_expression(reader, source);
  const bool is_right = value.use == Use::Value && has_words(value, std::max<std::size_t>(words, 1),
                                                             words == 0 ? max_value_words : words);
  return checked(reader, std::move(value), is_right);
}

CompiledExpression read_edit(const KindReader& reader, const wire::Formula& source,
                             const Variable& collection) {
  CompiledExpression edit = read_expression(reader, source);
  // Each splice may move, and hash, every word.
  const std::uint64_t capacity = collection.type.capacity;
  const std::uint64_t splices = edit.use == Use::EraseEach ? 1 + capacity / 2 : 1;
  reader.add_work(splices * capacity * collection.type.stride());
  const bool is_right = can_edit(edit, collection);
  return checked(reader, std::move(edit), is_right);
}

CompiledExpression read_loop(const KindReader& reader, const wire::Formula& source,
                             FunctionRef<void()> read_body) {
  CompiledExpression loop = read_expression(reader, source);
  const ExpressionStep* each = loop.use == Use::Each ? loop_of(loop) : nullptr;
  reader.repeat(each != nullptr ? capacity_at(reader, loop, each->a) : 1, read_body);
  const bool is_right =
      each != nullptr || (loop.use == Use::Bind && has_words(loop, 1, max_value_words));
  return checked(reader, std::move(loop), is_right);
}

std::optional<CompiledExpression> read_optional_formula(const KindReader& reader,
                                                        const wire::Formula* source) {
  return source == nullptr ? std::nullopt : std::optional{read_formula(reader, *source, 1)};
}

}  // namespace statecast::client
