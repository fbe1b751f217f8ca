// Builds the steps that read lists, maps and tables.
#include <algorithm>
#include <numeric>

#include "compiler/expression/builder.h"
#include "compiler/members.h"
#include "compiler/table/sheet.h"
#include "model/behaviour.h"
#include "model/table.h"

namespace statecast {
namespace {

using Term = CompiledExpression::Term;
using From = CollectionSource::From;

/// It owns nothing, since a game's tables outlive its expressions.
std::shared_ptr<const std::vector<Word>> borrowed(const std::vector<Word>& words) {
  return {std::shared_ptr<void>{}, &words};
}

}  // namespace

Term ExpressionBuilder::collection(const Type& type, CollectionSource source, StepIndex a,
                                   StepIndex b) {
  const bool varies = source.from != From::Constant && source.from != From::Range;
  source.stride = type.stride();
  expression_.drifts |= source.query.drift == Drift::Unknown;
  expression_.collections.push_back(std::move(source));
  const StepIndex index = add({Op::Collection, a, b, 0, std::ssize(expression_.collections) - 1});
  facts_[index].varies |= varies;
  facts_[index].capacity = type.capacity;
  return {type, {index}};
}

Term ExpressionBuilder::constant_collection(const Type& type,
                                            std::shared_ptr<const std::vector<Word>> words) {
  Type sized = type;
  sized.capacity = static_cast<std::uint32_t>(words->size() / type.stride());
  return collection(sized, {.words = std::move(words)});
}

Term ExpressionBuilder::load_collection(const Symbol& symbol, StepIndex subject) {
  if (const auto* stored = std::get_if<Symbol::Stored>(&symbol.source))
    return collection(symbol.type, {From::Own, symbol.variable->collection, stored->slot});
  if (const auto* queried = std::get_if<Symbol::Queried>(&symbol.source))
    return collection(symbol.type, {.from = From::Query, .query = queried->query}, subject);
  if (const auto* carried = std::get_if<Symbol::Carried>(&symbol.source)) {
    StepIndex first = constant(static_cast<Word>(carried->field_words));
    for (const auto& [count, stride] : carried->earlier) {
      const StepIndex elements = ask(count, 0, 0);
      first = step(Op::Add, first,
                   step(Op::MultiplyInt, elements, constant(static_cast<Word>(stride))));
    }
    return collection(symbol.type, {From::Payload}, first, ask(carried->count, 0, 0));
  }
  if (const auto* local = std::get_if<Symbol::Local>(&symbol.source)) {
    Term copy = collection(symbol.type, {.from = From::Local, .slot = local->slot});
    facts_.back().reads_local = true;
    return copy;
  }
  if (const auto* table = std::get_if<const Table*>(&symbol.source)) {
    Term rows = constant_collection(symbol.type, borrowed((*table)->rows()));
    facts_.back().table = *table;
    return rows;
  }
  return constant_collection(symbol.type, std::make_shared<const std::vector<Word>>(
                                              std::get<std::vector<Word>>(symbol.source)));
}

const CollectionSource& ExpressionBuilder::source_of(const Term& collection) const {
  return expression_.collections[index_of(expression_.steps[collection.parts.front()].value)];
}

bool ExpressionBuilder::is_range(const Term& collection) const {
  return source_of(collection).from == From::Range;
}

Term ExpressionBuilder::as_collection(const Term& term) {
  if (term.type.is_collection()) return term;
  const std::optional<Constant> known = constant_of(term);
  if (term.type.base != Type::Vector || !known) {
    throw NameError{fmt::format("expected a list, a map or a table, but {} is {}",
                                term.name.empty() ? "this" : '"' + term.name + '"',
                                describe(term.type))};
  }
  const bool is_whole =
      std::ranges::all_of(known->words, [](Word word) { return word % Fixed::scale == 0; });
  auto words = std::make_shared<std::vector<Word>>(known->words);
  for (Word& word : *words) word /= is_whole ? Fixed::scale : 1;
  return constant_collection(Type::list(is_whole ? Type::Int : Type::Float, 3), std::move(words));
}

Term ExpressionBuilder::range(const Term& count) {
  const Term end = once(convert(count, Type::Int));
  const Type type = Type::list(Type::Int, limits::elements);
  const std::optional<Constant> known = constant_of(end);
  if (!known) return collection(type, {From::Range}, 0, end.parts[0]);
  if (known->words[0] > Word{limits::elements})
    throw NameError{fmt::format("a range has at most {} numbers", limits::elements)};
  auto words = std::make_shared<std::vector<Word>>(std::max<Word>(known->words[0], 0));
  std::iota(words->begin(), words->end(), 0);
  return constant_collection(type, std::move(words));
}

Term ExpressionBuilder::size(const Term& collection) {
  return {Type::Int, {data_step({Op::Size, as_collection(collection).parts[0]})}};
}

Term ExpressionBuilder::capacity(const Term& collection) {
  const Term whole = as_collection(collection);
  Term most = literal({Type::Int, {whole.type.capacity}});
  const std::shared_ptr<const Location> location = facts_[whole.parts[0]].location;
  if (!location || !location->holder || scope_->game_of_members() == nullptr) return most;
  for (const Kind& kind : scope_->game_of_members()->kinds) {
    const Variable* own = kind.behaviour.find_variable(location->variable->name.key);
    if (own == nullptr || !own->type.is_collection() || own->type.capacity >= whole.type.capacity)
      continue;
    const Term is_of_kind = has_kind(*location->holder, kind.name);
    most = select(is_of_kind, literal({Type::Int, {own->type.capacity}}), most);
  }
  return most;
}

Term ExpressionBuilder::words_at(const Term& collection, StepIndex index, std::size_t offset,
                                 const Type& type) {
  if (is_range(collection)) {
    const StepIndex is_inside = step(Op::Less, index, size(collection).parts[0]);
    return {Type::Int, {step(Op::Select, is_inside, step(Op::Max, index, 0), 0)}};
  }
  Term term{type};
  for (const Word blank : Constant::blank(type).words) {
    const std::size_t part = term.parts.size();
    const StepIndex otherwise = blank == 0 ? StepIndex{0} : constant(blank);
    term.parts.push_back(data_step(
        {Op::Element, collection.parts[0], index, otherwise, static_cast<Word>(offset + part)},
        is_float_word(type, part)));
  }
  return term;
}

Term ExpressionBuilder::element(const Term& collection, StepIndex index) {
  const Type& type = collection.type.element();
  return words_at(collection, once(index), collection.type.stride() - type.words(), type);
}

Term ExpressionBuilder::item(const Term& collection, StepIndex index) {
  return words_at(collection, once(index), 0, collection.type.fields().front().type);
}

std::optional<StepIndex> ExpressionBuilder::loop_index_of(const Term& map, const Term& key) const {
  const ExpressionStep& read = expression_.steps[key.parts.front()];
  if (read.op != Op::Element || read.value != 0 || key.parts.size() != 1) return std::nullopt;
  const ExpressionStep& index = expression_.steps[read.b];
  const CollectionSource& own = source_of(map);
  const CollectionSource& looped = source_of({{}, {read.a}});
  const bool is_same = map.type.base == Type::Map && own.from == From::Own &&
                       looped.from == From::Own && own.slot == looped.slot;
  return is_same && index.op == Op::Local && index.value >= first_index_local
             ? std::optional{read.b}
             : std::nullopt;
}

StepIndex ExpressionBuilder::find(const Term& collection, const Term& wanted) {
  if (const std::optional<StepIndex> index = loop_index_of(collection, wanted)) return *index;
  // A list can be asked for more than it can hold, as in contains([sword, axe], weapon).
  const Type& held = collection.type.fields().front().type;
  const bool is_wider = collection.type.base == Type::List && wanted.type.includes(held);
  const Term value = once(is_wider ? wanted : convert(wanted, held));
  StepIndex index = 0;
  if (value.parts.size() == 1 && !is_range(collection)) {
    index = data_step({Op::Find, collection.parts[0], value.parts[0]});
  } else {
    Loop loop = begin_loop(collection, {""});
    loop.where = equal(Term{bound_.back()}, value);
    end_loop(loop);
    index = loop_step(Op::First, loop);
  }
  facts_[index].key = value.parts;
  return index;
}

Term ExpressionBuilder::subscript(const Term& collection, const Term& key) {
  const Term whole = as_collection(collection);
  if (facts_[whole.parts[0]].table != nullptr) return row_of(whole, key);
  if (whole.type.base == Type::Map) return element(whole, find(whole, key));
  const Term index = convert(key, Type::Int);
  // A named expression may have a guard for it.
  if (const auto known = constant_of(index); known && known->words[0] < 0 && expanding_.empty())
    throw NameError{"a list counts from 0; its last element is list[size(list) - 1]"};
  return element(whole, index.parts[0]);
}

Term ExpressionBuilder::row_of(const Term& table, const Term& key) {
  const Table& rows = *table.type.element().table;
  const Column& keys = rows.columns.front();
  // A row's word is that of its key, in any table.
  if (key.type.base == Type::Row && key.type.table != &rows)
    return element(table, data_step({Op::Find, table.parts[0], once(key.parts[0])}));
  const auto is_whole = [](const Name& name) { return std::ranges::all_of(name.text, is_digit); };
  if (const auto odd = std::ranges::find_if_not(rows.keys, is_whole);
      key.type.base == Type::Int && keys.type.base != Type::Int && odd != rows.keys.end()) {
    throw NameError{fmt::format(R"({} cannot be read by number, since it has the key "{}")",
                                rows.name, odd->text)};
  }
  if (key.type.base != keys.type.base) return convert(key, table.type.element());
  const Term column = constant_collection(Type::list(keys.type, 0), borrowed(keys.cells));
  if (key.type.base == Type::Int) return element(table, find(column, key));
  // The text may be longer than any key.
  const Term wanted = once(key);
  Loop loop = begin_loop(column, {""});
  loop.where = equal(Term{bound_.back()}, wanted);
  end_loop(loop);
  return element(table, loop_step(Op::First, loop));
}

Term ExpressionBuilder::cell(const Term& row, std::string_view column) {
  const Table& table = *row.type.table;
  root_.note_table(table);
  const auto found = std::ranges::find(table.columns, column_name(column), &Column::name);
  if (found == table.columns.end()) {
    throw NameError{fmt::format("{} has no column \"{}\"{}", table.name, column,
                                suggest(column, names_of(table.columns, &Column::name)))};
  }
  expression_.columns.push_back({&table, static_cast<std::size_t>(found - table.columns.begin())});
  const StepIndex key = once(row.parts[0]);
  Term term{found->type};
  for (std::size_t part = 0; part < found->type.words(); ++part) {
    term.parts.push_back(
        data_step({Op::Cell, key, part == 0 ? StepIndex{0} : constant(static_cast<Word>(part)), 0,
                   std::ssize(expression_.columns) - 1},
                  found->type.is_fixed_point()));
  }
  return term;
}

std::optional<Term> ExpressionBuilder::cell_by_key(const Term& key, std::string_view column) {
  const Game* game = root_.game_of_tables();
  if (game == nullptr || !key.type.has_choices()) return std::nullopt;
  const Table* found = nullptr;
  for (const Table& table : game->tables) {
    if (!Type::row(table).includes(key.type)) continue;
    const bool has_column =
        std::ranges::count(table.columns, column_name(column), &Column::name) > 0;
    const bool has_rival =
        found != nullptr &&
        std::ranges::count(found->columns, column_name(column), &Column::name) > 0;
    if (has_column && has_rival) {
      throw NameError{fmt::format("say which table's row this is: {1}.{0} or {2}.{0}",
                                  key.type.choices->front().text, found->name, table.name)};
    }
    if (has_column || found == nullptr) found = &table;
  }
  if (found == nullptr) return std::nullopt;
  return cell(convert(key, Type::row(*found)), column);
}

ExpressionBuilder::Loop ExpressionBuilder::begin_loop(const Term& collection,
                                                      std::vector<std::string> names) {
  Loop loop{as_collection(collection), first_index_local + loops_++, std::move(names)};
  loop.could_draw = std::exchange(may_draw_, false);
  const StepIndex index = add({.op = Op::Local, .value = loop.local});
  const bool is_numbered = loop.names.size() == 2 && loop.collection.type.base == Type::List;
  bound_.push_back(is_numbered ? Term{Type::Int, {index}} : item(loop.collection, index));
  bound_.back().name = loop.names.front();
  if (loop.names.size() == 2) {
    bound_.push_back(element(loop.collection, index));
    bound_.back().name = loop.names.back();
  }
  return loop;
}

void ExpressionBuilder::end_loop(const Loop& loop) {
  bound_.resize(bound_.size() - loop.names.size());
  may_draw_ = loop.could_draw;
  --loops_;
}

ExpressionBuilder::Loop ExpressionBuilder::plain_loop(const Term& collection) {
  Loop loop = begin_loop(collection, {""});
  loop.by = element(loop.collection, add({.op = Op::Local, .value = loop.local}));
  end_loop(loop);
  return loop;
}

ExpressionStep ExpressionBuilder::step_of(Op op, const Loop& loop) {
  const StepIndex where = loop.where ? loop.where->parts[0] : constant(1);
  return {op, loop.collection.parts[0], where, loop.by ? loop.by->parts[0] : StepIndex{0},
          loop.local};
}

StepIndex ExpressionBuilder::loop_step(Op op, const Loop& loop) {
  return data_step(step_of(op, loop),
                   op == Op::Sum && loop.by && loop.by->type.base == Type::Float);
}

Term ExpressionBuilder::carry(const Loop& loop) {
  return {Type::Int, {add(step_of(Op::Sum, loop))}};
}

Term ExpressionBuilder::aggregate(std::string_view function, const Loop& loop) {
  const auto found = [&] { return loop_step(Op::First, loop); };
  if (function == "all") {
    if (!loop.where) throw NameError{"write it as all(x in list where condition)"};
    Loop exceptions = loop;
    exceptions.where = unary("not", *loop.where);
    return unary("not", aggregate("any", exceptions));
  }
  if (function == "any" || function == "count" || function == "index" || function == "first") {
    if (loop.by) throw NameError{fmt::format(R"({}() has no use for "by")", function)};
    if (function == "any") return {Type::Bool, {step(Op::Less, constant(-1), found())}};
    if (function == "first") return item(loop.collection, found());
    return {Type::Int, {function == "count" ? loop_step(Op::Count, loop) : found()}};
  }
  if (function != "sum" && function != "best" && function != "pick") {
    throw NameError{fmt::format(
        R"("{}" cannot go through a list; any, all, count, sum, first, best, pick and index can)",
        function)};
  }
  Loop scored = loop;
  if (!loop.by) {
    scored.by = function == "pick"
                    ? literal({Type::Int, {1}})
                    : element(loop.collection, add({.op = Op::Local, .value = loop.local}));
  }
  if (!scored.by->type.is_number()) {
    throw NameError{fmt::format(R"({}() needs a number after "by", but has {})", function,
                                describe(scored.by->type))};
  }
  if (function == "sum") return {scored.by->type, {loop_step(Op::Sum, scored)}};
  if (function == "pick") require_may_draw("pick()");
  return item(loop.collection, loop_step(function == "best" ? Op::Best : Op::Pick, scored));
}

Term ExpressionBuilder::aggregate_all(std::string_view function, const Term& collection) {
  const Loop loop = begin_loop(collection, {""});
  end_loop(loop);
  return aggregate(function, loop);
}

std::optional<ExpressionBuilder::Location> ExpressionBuilder::locate(const Term& term) {
  const ExpressionStep step = expression_.steps[term.parts.front()];
  const Facts facts = facts_[step.op == Op::Element ? step.a : term.parts.front()];
  if (!facts.location) return std::nullopt;
  Location location = *facts.location;
  location.offset = facts.part;
  if (step.op == Op::Element) {
    const Type& type = location.whole.type;
    location.offset = index_of(step.value) - (type.stride() - type.element().words());
    location.index = step.b;
    location.key = type.base == Type::Map ? facts_[step.b].key : std::vector{step.b};
    // A map's element can be set only by its key, and the key cannot be set at all.
    if (location.key.empty() || location.offset >= type.element().words()) return std::nullopt;
    location.whole = element(location.whole, step.b);
  }
  // A vector that is made of a variable's words is not that variable.
  const auto reads_the_same = [&](StepIndex a, StepIndex b) {
    const ExpressionStep& first = expression_.steps[a];
    const ExpressionStep& second = expression_.steps[b];
    return a == b || (first.op == Op::Element && second.op == Op::Element && first.a == second.a &&
                      first.b == second.b && first.value == second.value);
  };
  const auto rest = std::span{location.whole.parts}.subspan(location.offset);
  const bool is_part =
      rest.size() >= term.parts.size() &&
      std::ranges::equal(rest.first(term.parts.size()), term.parts, reads_the_same);
  return is_part ? std::optional{location} : std::nullopt;
}

}  // namespace statecast
