// Converts a value to the type that its place needs. No conversion cuts text or drops an element.
#include <algorithm>

#include "compiler/expression/builder.h"
#include "compiler/members.h"

namespace statecast {
namespace {

using Term = CompiledExpression::Term;

std::string describe_term(const Term& term) {
  if (term.name.empty() || term.type.base == Type::Enum) return describe(term.type);
  return fmt::format("\"{}\", which is {}", term.name, describe(term.type));
}

std::string conversion_hint(const Type& from, const Type& to) {
  if (from.base == Type::Float && to.base == Type::Int) return "; use round(), floor() or ceil()";
  if (from.is_number() && to.is_truth()) return R"(; compare it, as in "x > 0")";
  if (from.base == Type::Entity && to.is_truth()) return R"(; compare it, as in "x != nobody")";
  if (from.base == Type::Row && to.is_truth()) return R"(; compare it, as in "x != none")";
  if (from.is_collection() && to.is_truth()) return R"(; compare its size, as in "size(x) > 0")";
  if (from.base == Type::Vector && to.base == Type::List)
    return "; write the list as YAML, and put only its elements in quotes";
  if (to.base == Type::Text && from.has_choices() && from.choices->size() == 1)
    return fmt::format("; text goes in quotes, as in '{}'", from.choices->front().text);
  if (to.base == Type::Text) return "; to put it into text, write format('{x}')";
  if (to.base == Type::Row && from.has_choices())
    return suggest(from.choices->front().text, choice_names(to));
  return "";
}

std::string a_filled_cell(const Column& text) {
  std::string cell = "''";
  for (ConstWords rest = text.cells; !rest.empty() && cell == "''";
       rest = rest.subspan(text.type.words()))
    cell = show_value(text.type, rest.first(text.type.words()));
  return cell;
}

bool has_same_fields(const Type& a, const Type& b) {
  return a.base == Type::Record && b.base == Type::Record &&
         std::ranges::is_permutation(a.fields(), b.fields(), {}, &Field::name, &Field::name);
}

/// Two choices of an enum have no type of their own; what they are put in checks them.
Type with_choices_of(Type type, const Type& other) {
  auto choices = std::make_shared<std::vector<Name>>(*type.choices);
  for (const Name& choice : *other.choices) {
    if (std::ranges::count(*choices, choice.key, &Name::key) == 0) choices->push_back(choice);
  }
  type.choices = std::move(choices);
  return type;
}

}  // namespace

Type ExpressionBuilder::common_type(const Type& left, const Type& right) {
  if (left.base == Type::Enum && right.base == Type::Enum && !left.may_be_none &&
      !right.may_be_none)
    return with_choices_of(left, right);
  if (left.base == Type::Entity && right.base == Type::Entity && !left.includes(right))
    return right.includes(left) ? right : Type::Entity;
  if (has_same_fields(left, right)) {
    std::vector<Field> fields;
    for (const auto& [name, type] : left.fields()) {
      const Field& other = *std::ranges::find(right.fields(), name, &Field::name);
      fields.push_back({name, common_type(type, other.type)});
    }
    Type record = Type::record(std::move(fields));
    if (record.words() <= max_value_words) return record;
    throw NameError{fmt::format("a record takes at most {} words", max_value_words)};
  }
  const bool widens =
      (right.includes(left) && !left.may_be_none) || (right.may_be_none && !left.may_be_none) ||
      (left.base == Type::Int && right.base == Type::Float) ||
      (left.base == Type::Entity && right.base == Type::Vector) ||
      (left.base == Type::Text && right.base == Type::Text && right.capacity > left.capacity);
  return widens ? right : left;
}

std::pair<Term, Term> ExpressionBuilder::unify(const Term& left, const Term& right) {
  Type type = common_type(left.type, right.type);
  if (left.type.has_choices() != right.type.has_choices() && !type.may_be_none) {
    type = left.type.has_choices() ? left.type : right.type;
  } else if (left.type.is_collection() || right.type.is_collection()) {
    type = (left.type.is_collection() && !constant_of(left)) || !right.type.is_collection()
               ? left.type
               : right.type;
    type.capacity = UINT32_MAX;
  } else if (left.type.base == Type::Enum && right.type.base == Type::Enum &&
             (!type.may_be_none || right.type.includes(left.type))) {
    // Comparing with a choice that the other side cannot have is a mistake.
    type = right.type.includes(left.type) ? right.type : left.type;
  }
  const Term first = convert(left, type);
  return {first, convert(right, type)};
}

Term ExpressionBuilder::convert(const Term& term, const Type& type) {
  if (type.is_collection()) {
    if (std::optional<Term> converted = convert_collection(term, type)) return *converted;
  } else if (type.includes(term.type)) {
    return {type, term.parts, term.name};
  }
  const auto is = [&](Type::Base from, Type::Base to) {
    return term.type.base == from && type.base == to;
  };
  if (is(Type::Int, Type::Float))
    return {type, {step(Op::MultiplyInt, term.parts[0], constant(Fixed::scale))}};
  if (is(Type::Entity, Type::Entity)) return narrow(term, type);
  if (is(Type::Text, Type::Text)) return convert_text(term, type);
  if (is(Type::Entity, Type::Vector)) {
    // A sense has a position of its own: where it last saw the entity.
    const bool is_name = !term.name.empty() && term.name.find_first_of("[(") == std::string::npos;
    return convert(is_name ? name(term.name + ".position") : member(term, "position"), type);
  }
  if (std::optional<Term> converted = convert_name(term, type)) return *converted;
  if (std::optional<Term> converted = convert_record(term, type)) return *converted;
  if (type.base == Type::Int && expression_.steps[term.parts[0]].op == Op::Random)
    throw NameError{"expected an int, but random() gives a float; use random_int()"};
  const ExpressionStep& first = expression_.steps[term.parts.front()];
  if (first.op == Op::Cell && term.type.base == Type::Text &&
      (type.is_number() || type.is_truth())) {
    const auto& [table, index] = expression_.columns[index_of(first.value)];
    const Column& column = table->columns[index];
    throw NameError{
        fmt::format(R"(expected {}, but column "{}" of {} is text, since it has cells such as {})",
                    describe(type), column.name, table->name, a_filled_cell(column))};
  }
  throw NameError{fmt::format("expected {}, but found {}{}", describe(type), describe_term(term),
                              conversion_hint(term.type, type))};
}

std::optional<Term> ExpressionBuilder::convert_name(const Term& term, const Type& type) {
  // A variable or a table may hide a choice or a row's key, as `gold` is apt to.
  const auto is_named = [](const Type& of) {
    return of.base == Type::Row || of.base == Type::Enum;
  };
  if (is_named(type) && !is_named(term.type) && type.includes(Type::enumeration({&term.name, 1})))
    return literal({type, {name_key(term.name)}});
  if (!type.may_be_none || term.type.base != Type::Enum) return std::nullopt;
  std::vector<std::string> others = choice_names(term.type);
  if (std::erase(others, none) == 0 || !type.includes(Type::enumeration(others)))
    return std::nullopt;
  const StepIndex choice = once(term.parts[0]);
  const StepIndex is_none = step(Op::Equal, choice, constant(name_key(none)));
  return Term{type, {step(Op::Select, is_none, 0, choice)}};
}

Term ExpressionBuilder::convert_text(const Term& term, const Type& type) {
  const std::optional<Constant> known = constant_of(term);
  const std::size_t bytes = known ? unpack_text(known->words).size() : term.type.capacity;
  if (bytes > type.capacity) {
    throw NameError{fmt::format(
        "this text {} {} bytes, and what it goes into holds {}; declare that as {{ type: text, "
        "max: {} }}",
        known ? "has" : "may take", bytes, type.capacity, bytes)};
  }
  Term converted{type, term.parts, term.name};
  converted.parts.resize(type.words());
  return converted;
}

std::optional<Term> ExpressionBuilder::convert_record(const Term& term, const Type& type) {
  if (!has_same_fields(term.type, type)) return std::nullopt;
  Term converted{type};
  for (const Field& field : type.fields()) {
    for (const StepIndex part : convert(member(term, field.name), field.type).parts)
      converted.parts.push_back(part);
  }
  return converted;
}

Constant ExpressionBuilder::convert_constant(const Constant& constant, const Type& type) {
  const std::size_t first = facts_.size();
  Constant converted =
      constant_of(convert(literal(constant), type)).value_or(Constant::blank(type));
  drop_steps(first);
  return converted;
}

std::optional<Term> ExpressionBuilder::convert_collection(const Term& term, const Type& type) {
  const bool is_list_of_three = term.type.base == Type::Vector && constant_of(term);
  if (!term.type.is_collection() && !is_list_of_three) return std::nullopt;
  const Term from = as_collection(term);
  const CollectionSource source = source_of(from);
  if (source.from == CollectionSource::From::Range)
    throw NameError{"a range whose end varies can only be looped over"};
  if (from.type.capacity > type.capacity) {
    throw NameError{fmt::format(
        R"(this {} {} elements, and what it goes into holds {}; raise that one's "max")",
        source.words ? "has" : "may have", from.type.capacity, type.capacity)};
  }
  if (type.includes(from.type)) return Term{type, from.parts, from.name};
  if (!source.words || (type.base != from.type.base && !source.words->empty())) return std::nullopt;

  auto words = std::make_shared<std::vector<Word>>();
  const auto append = [&](ConstWords value, const Type& of, const Type& to) {
    for (const Word word : convert_constant({of, {value.begin(), value.end()}}, to).words)
      words->push_back(word);
  };
  each_element_of(from.type, *source.words, [&](ConstWords key, ConstWords element) {
    if (!key.empty()) append(key, from.type.key(), type.key());
    append(element, from.type.element(), type.element());
  });
  return constant_collection(type, std::move(words));
}

Term ExpressionBuilder::has_kind(StepIndex entity, const Name& kind) {
  const Term own = member({Type::Entity, {entity}}, "kind");
  return {Type::Bool, {step(Op::Equal, own.parts[0], constant(kind.key))}};
}

Term ExpressionBuilder::narrow(const Term& entity, const Type& type) {
  const std::optional<Constant> known = constant_of(entity);
  // The level's entities may be named before they exist. A wrong kind reads as having no variables.
  if (known && (known->words[0] == 0 || scope_->game_of_members() == nullptr))
    return {type, entity.parts};
  const StepIndex id = once(entity.parts[0]);
  StepIndex fits = 0;
  for (const Name& kind : *type.kinds) fits = step(Op::Or, fits, has_kind(id, kind).parts[0]);
  return {type, {step(Op::Select, fits, id, 0)}};
}

Term ExpressionBuilder::as_kind(const Term& entity, const Term& kind) {
  const Game* game = scope_->game_of_members();
  // A variable or a sense may hide the kind's name.
  const bool is_choice = kind.type.base == Type::Enum && kind.name.empty() && constant_of(kind);
  const std::string name = is_choice ? kind.type.choices->front().text : kind.name;
  if (game == nullptr || game->find_kind(name) == nullptr)
    throw NameError{"as() takes an entity and the name of a kind, as in as(other, goblin)"};
  Type type = Type::Entity;
  type.kinds = std::make_shared<const std::vector<Name>>(1, Name{name});
  return narrow(convert(entity, Type::Entity), type);
}

}  // namespace statecast
