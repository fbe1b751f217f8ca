#include "compiler/expression/builder.h"

#include <algorithm>

#include "compiler/members.h"
#include "document/scalars.h"

namespace statecast {
namespace {

using Term = CompiledExpression::Term;

bool names_a_state(Scope& scope, std::string_view name) {
  try {
    scope.in_state(name);
    return true;
  } catch (const NameError&) {
    return false;
  }
}

/// What steps that read only constants are evaluated against.
class NoEnvironment final : public Environment {
 public:
  NoEnvironment() : Environment(nullptr) {}

  Word ask(const PropertyQuery& /*query*/, Word /*subject*/, Tick /*tick*/) const override {
    return 0;
  }
  Word draw(Word low, Word /*high*/) const override { return low; }
};

std::string_view first_part(std::string_view name) { return name.substr(0, name.find('.')); }

}  // namespace

Term ExpressionBuilder::literal(const Constant& constant) { return load(Symbol::of(constant)); }

std::pair<Term, std::size_t> ExpressionBuilder::start_of(std::string_view name) {
  const auto bound =
      std::ranges::find(bound_.rbegin(), bound_.rend(), first_part(name), &Term::name);
  if (bound != bound_.rend()) return {*bound, bound->name.size()};

  std::string_view known = name;
  std::optional<Symbol> symbol = scope_->find(known);
  while (!symbol && known.find('.') != std::string_view::npos) {
    known = known.substr(0, known.rfind('.'));
    symbol = scope_->find(known);
  }
  if (symbol) {
    Term term = load(*symbol);
    const bool is_sensed = symbol->variable != nullptr && !symbol->variable->set_by.empty() &&
                           term.type.base == Type::Entity &&
                           std::holds_alternative<Symbol::Stored>(symbol->source);
    if (const auto seen =
            is_sensed ? scope_->find(fmt::format("{}.position", known)) : std::nullopt)
      facts_[term.parts.front()].last_seen = std::make_shared<const Symbol>(*seen);
    const bool is_choice =
        term.type.has_choices() && term.type.choices->size() == 1 && constant_of(term);
    term.name = is_choice && known == name ? "" : known;
    return {term, known.size()};
  }
  if (const auto truth = parse_bool(name))
    return {literal({Type::Bool, {*truth ? 1 : 0}}), name.size()};
  if (names_a_state(*scope_, name)) {
    throw NameError{
        fmt::format(R"x("{0}" is a state; write in({0}) to ask whether it is active)x", name)};
  }
  std::vector<std::string> names = scope_->names();
  for (const Term& term : bound_) names.push_back(term.name);
  throw NameError{fmt::format("nothing is named \"{}\"{}", name, suggest(name, names))};
}

Term ExpressionBuilder::name(std::string_view name) {
  auto [term, known] = start_of(name);
  if (term.name.empty()) return term;
  try {
    if (known < name.size()) term = members(term, name.substr(known + 1));
  } catch (const NameError&) {
    const std::string hint = suggest(name, scope_->names());
    if (!hint.starts_with("; did")) throw;
    throw NameError{fmt::format("nothing is named \"{}\"{}", name, hint)};
  }
  return remember(std::move(term), std::string{name});
}

Term ExpressionBuilder::members(Term owner, std::string_view path) {
  // The key of a row may have dots in it.
  const Table* table = facts_[owner.parts.front()].table;
  const std::string_view part = table != nullptr && table->has(path) ? path : first_part(path);
  Term term = member(owner, part);
  term.name = owner.name.empty() ? "" : fmt::format("{}.{}", owner.name, part);
  return part == path ? term : members(std::move(term), path.substr(part.size() + 1));
}

ExpressionBuilder::StateTest ExpressionBuilder::in_state(std::string_view state) {
  const std::string written = fmt::format("in({})", state);
  try {
    const Symbol symbol = scope_->in_state(state);
    const auto* query = std::get_if<Symbol::Queried>(&symbol.source);
    const bool is_rooms = query != nullptr && query->subject == room_entity;
    return {remember(load(symbol), written), is_rooms ? state.find('.') + 1 : 0, symbol.state};
  } catch (const NameError&) {
    // A state's own name may have dots in it, so that is tried first.
    const std::size_t dot = state.rfind('.');
    if (dot == std::string_view::npos || state.substr(0, dot) == "room") throw;
    const Term entity = convert(name(state.substr(0, dot)), Type::Entity);
    const Symbol symbol = scope_->member_in_state(state.substr(dot + 1));
    return {remember(load(symbol, entity.parts[0]), written), dot + 1};
  }
}

Term ExpressionBuilder::member(const Term& owner, std::string_view name) {
  if (owner.type.base == Type::Entity) {
    if (const auto seen = facts_[owner.parts[0]].last_seen; seen && name == "position")
      return load(*seen);
    if (std::optional<Term> defined = defined_member(owner, name, {})) return *defined;
    const Game* game = scope_->game_of_members();
    const bool is_narrowed = game != nullptr && owner.type.kinds;
    return load(is_narrowed ? find_member(*game, name, owner.type) : scope_->member(name),
                once(owner.parts[0]));
  }
  if (owner.type.base == Type::Vector && (name == "x" || name == "y" || name == "z"))
    return {Type::Float, {owner.parts[name[0] - 'x']}};
  if (owner.type.base == Type::Row) return cell(owner, name);
  if (std::optional<Term> found = cell_by_key(owner, name)) return *found;
  if (const Table* table = facts_[owner.parts.front()].table) {
    if (table->has(name)) return literal({Type::row(*table), {name_key(name)}});
    throw NameError{fmt::format("{} has no row \"{}\"{}", table->name, name,
                                suggest(name, choice_names(Type::row(*table))))};
  }
  if (owner.type.base == Type::Record) {
    auto first = owner.parts.begin();
    for (const auto& [field, type] : owner.type.fields()) {
      const auto end = first + static_cast<std::ptrdiff_t>(type.words());
      if (field == name) return {type, {first, end}};
      first = end;
    }
  }
  throw NameError{
      fmt::format("{} is {}, and has no part named \"{}\"{}",
                  owner.name.empty() ? "this" : '"' + owner.name + '"', describe(owner.type), name,
                  owner.type.is_collection() ? "; use [ ] for an element, or size()" : "")};
}

Term ExpressionBuilder::remember(Term term, std::string name) {
  term.name = std::move(name);
  const auto can_be_read_alone = [&](StepIndex part) {
    const Facts& facts = facts_[part];
    return !facts.reads_local && facts.outermost_loop == no_loop && facts.table == nullptr;
  };
  const bool is_bound = std::ranges::count(bound_, first_part(term.name), &Term::name) > 0;
  if (!subject_ && !is_bound && std::ranges::all_of(term.parts, can_be_read_alone) &&
      std::ranges::count(expression_.named, term.name, &Term::name) == 0)
    expression_.named.push_back(term);
  return term;
}

StepIndex ExpressionBuilder::ask(PropertyQuery query, std::size_t part, StepIndex subject) {
  query.part = static_cast<std::uint8_t>(part);
  expression_.queries.push_back(query);
  expression_.drifts |= query.drift != Drift::None;
  return add({.op = Op::Ask, .a = subject, .value = std::ssize(expression_.queries) - 1});
}

Term ExpressionBuilder::load(const Symbol& symbol, std::optional<StepIndex> subject) {
  if (const auto* defined = std::get_if<Symbol::Defined>(&symbol.source))
    return expand(*defined, {}, subject_);
  const auto* stored = std::get_if<Symbol::Stored>(&symbol.source);
  const auto* queried = std::get_if<Symbol::Queried>(&symbol.source);
  if (stored != nullptr) expression_.reads |= reads_slot(stored->slot);
  if (queried != nullptr) {
    expression_.reads |= queried->reads;
    if (queried->subject_local) subject = add({.op = Op::Local, .value = *queried->subject_local});
    if (!subject) subject = queried->is_of_subject ? subject_ : constant(queried->subject.number);
  }

  Term term = symbol.type.is_collection() ? load_collection(symbol, subject.value_or(0))
                                          : Term{symbol.type};
  for (std::size_t part = term.parts.size(); part < symbol.type.words(); ++part) {
    if (stored != nullptr) {
      ExpressionStep step{.op = Op::Load, .value = static_cast<Word>(stored->slot + part)};
      if (const auto& bounds = stored->ramp) {
        step = {Op::LoadRamp, constant(bounds->low), constant(bounds->high), 0, stored->slot};
        expression_.drifts = true;
      }
      if (symbol.type.is_trigger()) expression_.triggers.push_back(stored->slot);
      term.parts.push_back(add(step));
    } else if (queried != nullptr) {
      term.parts.push_back(ask(queried->query, part, subject.value_or(0)));
    } else if (const auto* local = std::get_if<Symbol::Local>(&symbol.source)) {
      term.parts.push_back(add({.op = Op::Local, .value = static_cast<Word>(local->slot + part)}));
    } else {
      term.parts.push_back(
          constant(std::get<std::vector<Word>>(symbol.source)[part], symbol.exact));
      continue;
    }
    facts_.back().is_of_floats = is_float_word(symbol.type, part);
  }

  if (symbol.variable == nullptr) return term;
  const auto location = std::make_shared<const Location>(
      Location{.variable = symbol.variable,
               .holder = subject,
               .whole = term,
               .has_narrower_namesake = symbol.has_narrower_namesake});
  for (std::size_t part = 0; part < term.parts.size(); ++part) {
    facts_[term.parts[part]].location = location;
    facts_[term.parts[part]].part = part;
  }
  return term;
}

Term ExpressionBuilder::on_numbers(Op op, const Term& left, const Term& right) {
  const bool whole = left.type.base == Type::Int && right.type.base == Type::Int;
  const Type type = whole ? Type::Int : Type::Float;
  const Term first = convert(left, type);
  return on_parts(op, first, convert(right, type));
}

Term ExpressionBuilder::on_parts(Op op, const Term& left, const Term& right) {
  Term term{left.type};
  for (std::size_t i = 0; i < left.parts.size(); ++i) {
    term.parts.push_back(step(op, left.parts[i], right.parts[i % right.parts.size()]));
  }
  return term;
}

Term ExpressionBuilder::unary(std::string_view mark, const Term& operand) {
  if (mark == "not") return {Type::Bool, {step(Op::Not, truth_of(operand))}};
  return multiply(operand, literal({Type::Int, {mark == "-" ? -1 : 1}}));
}

Term ExpressionBuilder::binary(std::string_view mark, const Term& left, const Term& right) {
  if (mark == "and" || mark == "or") {
    const StepIndex first = truth_of(left);
    return {Type::Bool, {step(mark == "and" ? Op::And : Op::Or, first, truth_of(right))}};
  }
  if (mark == "==") return equal(left, right);
  if (mark == "!=") return unary("not", equal(left, right));
  if (mark == "<") return {Type::Bool, on_numbers(Op::Less, left, right).parts};
  if (mark == ">") return binary("<", right, left);  // NOLINT(*-suspicious-call-argument)
  if (mark == "<=") return unary("not", binary(">", left, right));
  if (mark == ">=") return unary("not", binary("<", left, right));
  if (mark == "*") return multiply(left, right);
  if (mark == "//") return round(Op::Floor, binary("/", left, right));
  if (mark == "%") return on_numbers(Op::Remainder, left, right);

  const bool is_point = left.type.base == Type::Vector || left.type.base == Type::Entity;
  if (mark == "/") {
    const Term dividend = convert(left, is_point ? Type::Vector : Type::Float);
    return on_parts(Op::Divide, dividend, convert(right, Type::Float));
  }
  const Op op = mark == "+" ? Op::Add : Op::Subtract;
  if (!is_point) return on_numbers(op, left, right);
  const Term point = convert(left, Type::Vector);
  return on_parts(op, point, convert(right, Type::Vector));
}

Term ExpressionBuilder::equal(const Term& left, const Term& right) {
  const auto [a, b] = unify(left, right);
  if (a.type.is_collection()) return {Type::Bool, {data_step({Op::Same, a.parts[0], b.parts[0]})}};
  const Term same = on_parts(Op::Equal, a, b);
  StepIndex all = same.parts[0];
  for (const StepIndex part : std::span{same.parts}.subspan(1)) all = step(Op::And, all, part);
  return {Type::Bool, {all}};
}

Term ExpressionBuilder::multiply(const Term& left, const Term& right) {
  const bool swap = right.type.base == Type::Vector || left.type.base == Type::Int;
  const Term& value = swap ? right : left;
  const Term& factor = swap ? left : right;
  const bool as_is = value.type.base == Type::Vector || value.type.base == Type::Int;
  const Term scaled = as_is ? value : convert(value, Type::Float);
  if (factor.type.base == Type::Int) return on_parts(Op::MultiplyInt, scaled, factor);
  return on_parts(Op::MultiplyFloat, scaled, convert(factor, Type::Float));
}

Term ExpressionBuilder::round(Op op, const Term& number) {
  if (number.type.base == Type::Int) return {Type::Int, number.parts};
  const StepIndex operand = float_of(number);
  const Op last = expression_.steps[operand].op;
  if (last == Op::Constant) return {Type::Int, {step(op, operand)}};
  // A stored float is already rounded, so it must be compared with values rounded alike: a variable
  // set to 1 / 7 must contain 1 / 7 exactly once. So only a final division is exact.
  const Word levels = !facts_[operand].is_of_floats ? max_word : last == Op::Divide ? 1 : 0;
  return {Type::Int, {add({.op = op, .a = operand, .value = levels})}};
}

StepIndex ExpressionBuilder::constant(Word value, const std::optional<Rational>& exact) {
  const StepIndex index = add({.value = value});
  if (exact && *exact != Rational{value}) expression_.exact_constants.emplace_back(index, *exact);
  return index;
}

StepIndex ExpressionBuilder::step(Op op, StepIndex a, StepIndex b, StepIndex c) {
  const auto& steps = expression_.steps;
  const auto is_constant = [&](StepIndex i) { return steps[i].op == Op::Constant; };
  const bool folds = op != Op::Random && is_constant(a) && is_constant(b) && is_constant(c);
  return folds ? fold(op, a, b, c) : add({op, a, b, c});
}

StepIndex ExpressionBuilder::fold(Op op, StepIndex a, StepIndex b, StepIndex c) {
  const auto word = [&](StepIndex i) { return expression_.steps[i].value; };
  const auto exact = [&](StepIndex i) {
    return expression_.exact_constant(i).value_or(Rational{word(i)});
  };
  if (is_rounding(op)) return constant(saturate(apply_exactly(op, exact(a), {}).floor()));
  const Word value = apply(op, word(a), word(b), word(c));
  if (is_arithmetic(op)) return constant(value, apply_exactly(op, exact(a), exact(b)));
  return op == Op::Select ? constant(value, exact(word(a) != 0 ? b : c)) : constant(value);
}

StepIndex ExpressionBuilder::data_step(const ExpressionStep& step, bool is_float) {
  const StepIndex index = add(step);
  Facts& facts = facts_.back();
  facts.is_of_floats = is_float;
  if (facts.varies || facts.outermost_loop != no_loop) return index;
  check_work(work_folded_ += facts.work);
  const Word value = expression_.evaluate(index, NoEnvironment{}, {});
  drop_steps(index);
  return constant(value);
}

StepIndex ExpressionBuilder::add(const ExpressionStep& step) {
  const bool is_local = step.op == Op::Local;
  const bool is_index = is_local && step.value >= first_index_local;
  Facts facts{.cost = 1,
              .work = 1,
              .draws = step.op == Op::Random || step.op == Op::Pick,
              .is_of_floats = is_of_floats(step.op),
              .reads_local = is_local && !is_index,
              .outermost_loop = is_index ? step.value : no_loop};
  facts.varies = step.op < Op::Constant || facts.draws || facts.reads_local;
  const bool passes_on = is_arithmetic(step.op) || step.op == Op::Select;
  // A pick goes round twice.
  const std::size_t rounds =
      is_loop(step.op) ? (facts_[step.a].capacity + 1) * (step.op == Op::Pick ? 2 : 1) : 1;
  for (const StepIndex index : {step.a, step.b, step.c}) {
    Facts& operand = facts_[index];
    if (operand.draws && std::exchange(operand.used, true)) {
      throw NameError{"this would draw more than one random number; put it in a variable first"};
    }
    facts.cost += operand.cost;
    facts.work += operand.work * rounds;
    facts.draws |= operand.draws;
    facts.is_of_floats |= passes_on && operand.is_of_floats;
    facts.varies |= operand.varies;
    facts.reads_local |= operand.reads_local;
    if (!is_loop(step.op) || operand.outermost_loop < step.value)
      facts.outermost_loop = std::min(facts.outermost_loop, operand.outermost_loop);
  }
  if (step.op == Op::Find || step.op == Op::Same) facts.work += facts_[step.a].capacity;
  // Steps that are dropped again count too, or named expressions could keep the compiler busy.
  constexpr std::size_t most_built = 64 * limits::collection_words;
  if (std::max(facts.cost, facts_.size()) > limits::expression_steps ||
      ++steps_built_ > most_built) {
    throw NameError{fmt::format("this expression takes more than {} steps; split it up",
                                limits::expression_steps)};
  }
  check_work(facts.work);
  facts_.push_back(std::move(facts));
  expression_.steps.push_back(step);
  return static_cast<StepIndex>(expression_.steps.size() - 1);
}

void ExpressionBuilder::check_work(std::size_t work) {
  if (work <= limits::expression_work) return;
  throw NameError{fmt::format(
      R"(with its lists full, this would take more than {} steps; lower a "max", or name an )"
      R"(inner result or an index with "let")",
      limits::expression_work)};
}

StepIndex ExpressionBuilder::once(StepIndex index) {
  if (!facts_[index].draws) return index;
  auto hoisted = std::ranges::find(expression_.hoisted, index);
  if (hoisted == expression_.hoisted.end()) hoisted = expression_.hoisted.insert(hoisted, index);
  const StepIndex local = add(
      {.op = Op::Local, .value = first_hoisted_local + (hoisted - expression_.hoisted.begin())});
  facts_[local].is_of_floats = facts_[index].is_of_floats;
  return local;
}

Term ExpressionBuilder::once(Term term) {
  for (StepIndex& part : term.parts) part = once(part);
  return term;
}

void ExpressionBuilder::drop_steps(std::size_t first) {
  const auto is_dropped = [&](StepIndex index) { return index >= first; };
  expression_.steps.resize(first);
  facts_.resize(first);
  std::erase_if(expression_.hoisted, is_dropped);
  std::erase_if(expression_.exact_constants,
                [&](const auto& exact) { return is_dropped(exact.first); });
  std::erase_if(expression_.named,
                [&](const Term& term) { return std::ranges::any_of(term.parts, is_dropped); });
}

CompiledExpression ExpressionBuilder::finish(Term result, std::string source) && {
  // Each word of a record or a text is worked out on its own.
  std::size_t work = 0;
  for (const StepIndex part : result.parts) work += facts_[part].work;
  check_work(work);
  expression_.result = std::move(result);
  expression_.source = std::move(source);
  return std::move(expression_);
}

}  // namespace statecast
