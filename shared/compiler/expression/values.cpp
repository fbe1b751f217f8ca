// Builds a value from a document's node: an expression, or a vector, a record, a list or a map that
// is written as YAML.
#include <algorithm>
#include <set>

#include "compiler/expression/parser.h"
#include "document/scalars.h"
#include "model/table.h"

namespace statecast {
namespace {

using Term = CompiledExpression::Term;

/// Gives the builder's complaints a place.
template <typename Build>
auto at_place(const Place& place, const Build& build) {
  try {
    return build();
  } catch (NameError& error) {
    throw PlacedError{place, std::move(error.message)};
  }
}

/// Whether two items are digits with nothing but a comma between them.
bool is_tight(const Node& a, const Node& b) {
  return !a.text.empty() && !b.text.empty() && is_digit(a.text.back()) &&
         is_digit(b.text.front()) && a.place.line == b.place.line &&
         a.place.after(a.text).column + 1 == b.place.column;
}

std::size_t count_tight_commas(const Node& list) {
  std::size_t count = 0;
  for (std::size_t i = 1; i < list.items.size(); ++i)
    count += is_tight(list.items[i - 1], list.items[i]) ? 1 : 0;
  return count;
}

void require_element(const Type& type, std::string_view container) {
  if (type.is_collection() || (container == "a record" && type.base == Type::Record))
    throw NameError{fmt::format("{} cannot hold {}", container, describe(type))};
}

}  // namespace

Term ExpressionBuilder::read(const Node& node, const std::optional<Type>& type) {
  return at_place(node.place, [&] {
    const auto is = [&](Type::Base base) { return type && type->base == base; };
    const bool is_empty_collection =
        type && type->is_collection() && !node.is_scalar() && node.items.empty();
    if (is_empty_collection || (node.is_list() && is(Type::List)) ||
        (node.is_map() && is(Type::Map)))
      return read_collection(node, *type);
    if (node.is_map() && (!type || is(Type::Record))) return read_record(node, type);
    if (node.is_list() && (!type || is(Type::Vector))) {
      const std::size_t tight = count_tight_commas(node);
      const bool may_be_list = !type && (tight == 0 || tight + 1 == node.items.size());
      if (node.items.size() == 3 || !may_be_list) {
        const Term term = read_vector(node);
        return type ? convert(term, *type) : term;
      }
      std::vector<Constant> items;
      for (const Node& item : node.items) {
        const std::size_t first = facts_.size();
        const std::optional<Constant> known = constant_of(read(item, {}));
        if (!known) throw PlacedError{item.place, "a list like this one holds only constants"};
        items.push_back(*known);
        drop_steps(first);
      }
      return list_of_constants(items);
    }
    if (node.is_list() || node.is_map()) {
      throw NameError{fmt::format("expected {}, but found a {}{}", describe(*type),
                                  node.is_list() ? "list" : "map",
                                  node.is_list() && !type->is_collection()
                                      ? "; a variable that holds several has type: list"
                                      : "")};
    }
    const Term term = read_scalar(node, type);
    return type ? convert(term, *type) : term;
  });
}

Term ExpressionBuilder::read_scalar(const Node& node, const std::optional<Type>& type) {
  if (is_plain_ && type && is_written_plainly(*type) && node.is_scalar())
    return literal(text_constant(node.text));
  if (!node.is_scalar() || node.text.empty())
    throw NameError{"expected a value or an expression here"};
  // A key such as "iron-sword" or "3" would otherwise be read as arithmetic.
  const bool is_name = std::ranges::all_of(node.text, is_word_character) && !is_digit(node.text[0]);
  if (!is_name && type && type->base == Type::Row && type->table->has(node.text))
    return literal({*type, {name_key(node.text)}});
  if (const auto infinite = parse_infinity(node.text))
    return literal({Type::Float, {infinite->raw()}});
  if (is_nan(node.text))
    throw NameError{fmt::format("a value must be a number, and {} is none", node.text)};
  return parse_expression(node, *this);
}

Term ExpressionBuilder::read_vector(const Node& node) {
  if (node.items.size() != 3) {
    throw NameError{fmt::format(
        "a vector has 3 values, but this has {}{}", node.items.size(),
        node.items.size() > 3 && count_tight_commas(node) > 0 ? decimal_comma_hint : "")};
  }
  std::vector<Term> items;
  for (const Node& item : node.items) items.push_back(read(item, {}));
  return brackets(items);
}

Term ExpressionBuilder::brackets(std::span<const Term> items) {
  const auto is_number = [](const Term& item) { return item.type.is_number(); };
  if (items.size() == 3 && std::ranges::any_of(items, is_number)) return call("vector", items);
  std::vector<Constant> constants;
  for (const Term& item : items) {
    const std::optional<Constant> known = constant_of(item);
    if (!known && std::ranges::any_of(items, is_number))
      throw NameError{fmt::format("a vector has 3 values, but this has {}", items.size())};
    if (!known) throw NameError{"a list like this one holds only constants"};
    constants.push_back(*known);
  }
  return list_of_constants(constants);
}

Term ExpressionBuilder::list_of_constants(std::span<const Constant> items) {
  if (items.size() > limits::elements)
    throw NameError{fmt::format("a list holds at most {} elements", limits::elements)};
  Type type = items.empty() ? Type::Int : items.front().type;
  for (const Constant& item : items) type = common_type(type, item.type);
  require_element(type, "a list");
  auto words = std::make_shared<std::vector<Word>>();
  for (const Constant& item : items) {
    for (const Word word : convert_constant(item, type).words) words->push_back(word);
  }
  return constant_collection(Type::list(type, items.size()), std::move(words));
}

Term ExpressionBuilder::read_record(const Node& node, const std::optional<Type>& type) {
  Term record;
  std::vector<Field> fields;
  const auto append = [&](const std::string& name, const Term& value) {
    require_element(value.type, "a record");
    fields.push_back({name, value.type});
    record.parts.insert(record.parts.end(), value.parts.begin(), value.parts.end());
  };
  for (const Node& item : node.items) {
    if (!type) {
      append(item.key, read(item, {}));
    } else if (std::ranges::count(type->fields(), item.key, &Field::name) == 0) {
      throw PlacedError{item.key_place,
                        fmt::format("this record has no field \"{}\"{}", item.key,
                                    suggest(item.key, names_of(type->fields(), &Field::name)))};
    }
  }
  for (const auto& [name, of] : type ? type->fields() : std::span<const Field>{}) {
    const Node* given = node.find(name);
    append(name, given != nullptr ? read(*given, of) : literal(Constant::blank(of)));
  }
  if (record.parts.empty()) throw NameError{"expected a value or an expression here"};
  if (record.parts.size() > max_value_words)
    throw NameError{fmt::format("a record takes at most {} words", max_value_words)};
  record.type = Type::record(std::move(fields));
  return record;
}

Term ExpressionBuilder::read_key(const Node& entry, const Type& type) {
  if (!is_written_plainly(type)) return read(entry.key_node(), type);
  return at_place(entry.key_place,
                  [&] { return convert(literal(text_constant(entry.key)), type); });
}

Term ExpressionBuilder::read_collection(const Node& node, const Type& type) {
  if (node.items.size() > type.capacity) {
    throw NameError{fmt::format(
        R"(this has {} elements, and what it goes into holds {}; raise that one's "max")",
        node.items.size(), type.capacity)};
  }
  // A constant leaves no steps behind, so a list of them may be long.
  std::vector<std::variant<Constant, Term>> values;
  const auto append = [&](const auto& build) {
    const std::size_t first = facts_.size();
    Term term = build();
    const std::optional<Constant> known = constant_of(term);
    if (known) drop_steps(first);
    values.push_back(known ? decltype(values)::value_type{*known} : std::move(term));
  };
  std::set<std::vector<Word>> keys;
  for (const Node& item : node.items) {
    if (type.base == Type::Map) {
      append([&] { return read_key(item, type.key()); });
      const auto* key = std::get_if<Constant>(&values.back());
      if (key == nullptr && node.items.size() > 1)
        throw PlacedError{item.key_place,
                          R"(the keys here must be constants; "set" others one by one)"};
      if (key != nullptr && !keys.insert(key->words).second)
        throw PlacedError{item.key_place, "the map already has this key"};
    }
    append([&] { return read(item, type.element()); });
  }

  if (std::ranges::all_of(values, [](const auto& value) { return value.index() == 0; })) {
    auto words = std::make_shared<std::vector<Word>>();
    for (const auto& value : values) {
      for (const Word word : std::get<Constant>(value).words) words->push_back(word);
    }
    return constant_collection(type, std::move(words));
  }
  Term listed{type};
  for (const auto& value : values) {
    const Term term =
        value.index() == 0 ? literal(std::get<Constant>(value)) : std::get<Term>(value);
    listed.parts.insert(listed.parts.end(), term.parts.begin(), term.parts.end());
  }
  return listed;
}

std::optional<Constant> ExpressionBuilder::constant_of(const Term& term) const {
  return expression_.constant(term);
}

}  // namespace statecast
