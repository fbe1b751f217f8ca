// format(): text with values put into it, as in "Welcome, {name}".
//
// The pattern is known when the game loads, or is one of several that are. So each placeholder is
// checked, the result's greatest length is known, and a player's text is never taken as a pattern.
#include <algorithm>

#include "compiler/expression/parser.h"
#include "model/table.h"

namespace statecast {
namespace {

/// Calls `plain` and `placeholder` for the pieces of a pattern. "{{" and "}}" stand for braces.
/// Returns false at a brace that has no partner.
bool each_piece(std::string_view pattern, FunctionRef<void(std::string_view)> plain,
                FunctionRef<void(std::string_view)> placeholder) {
  for (std::size_t brace = 0; (brace = pattern.find_first_of("{}")) != std::string_view::npos;) {
    const bool is_doubled = brace + 1 < pattern.size() && pattern[brace + 1] == pattern[brace];
    plain(pattern.substr(0, brace + (is_doubled ? 1 : 0)));
    const std::size_t end = is_doubled ? brace + 1 : pattern.find('}', brace);
    if (end == std::string_view::npos || end == brace) return false;
    if (!is_doubled) placeholder(pattern.substr(brace + 1, end - brace - 1));
    pattern.remove_prefix(end + 1);
  }
  plain(pattern);
  return true;
}

std::size_t most_bytes(const Type& type) {
  if (type.base == Type::Text) return type.capacity;
  if (type.base == Type::Enum || type.base == Type::Row) {
    std::size_t most = none.size();
    for (const std::string& name : choice_names(type)) most = std::max(most, name.size());
    return most;
  }
  if (type.is_truth()) return std::string_view{"false"}.size();
  if (type.base == Type::Entity || type.base == Type::Record || type.is_collection())
    throw NameError{fmt::format("{} cannot be put into text; name a part of it", describe(type))};
  // A sign, fifteen digits and five decimals, or more digits and no decimals.
  constexpr std::size_t number = 22;
  return type.base == Type::Vector ? 3 * (number + 2) : number;
}

}  // namespace

void ExpressionBuilder::list_patterns(std::span<const StepIndex> parts,
                                      std::vector<std::string>& patterns) const {
  const ExpressionStep& first = expression_.steps[parts.front()];
  if (const auto known = constant_of({Type::Text, {parts.begin(), parts.end()}})) {
    patterns.push_back(unpack_text(known->words));
  } else if (first.op == Op::Cell) {
    const auto& [table, index] = expression_.columns[index_of(first.value)];
    const Column& column = table->columns[index];
    const std::size_t words = column.type.words();
    for (std::size_t row = 0; row < table->keys.size(); ++row)
      patterns.push_back(unpack_text(std::span{column.cells}.subspan(row * words, words)));
  } else if (first.op == Op::Select) {
    for (const auto branch : {&ExpressionStep::b, &ExpressionStep::c}) {
      std::vector<StepIndex> chosen;
      for (const StepIndex part : parts) {
        const ExpressionStep& step = expression_.steps[part];
        chosen.push_back(step.op == Op::Select ? step.*branch : part);
      }
      list_patterns(chosen, patterns);
    }
  } else {
    throw NameError{"format() takes text in quotes, or from a column of a table"};
  }
}

CompiledExpression::Term ExpressionBuilder::placeholder(const std::string& source) {
  try {
    return once(parse_expression(Node::scalar(source), *this));
  } catch (const PlacedError& error) {
    if (!error.within.empty()) throw;
    if (error.message.starts_with("in the text's")) throw NameError{error.message};
    throw NameError{fmt::format("in the text's {{{}}}: {}", source, error.message)};
  }
}

CompiledExpression::Term ExpressionBuilder::format(const Term& pattern) {
  if (pattern.type.base != Type::Text)
    throw NameError{"format() takes text, as in format('Welcome, {name}')"};
  std::vector<std::string> patterns;
  list_patterns(pattern.parts, patterns);
  const Term chosen = once(pattern);

  std::map<std::string, Term, std::less<>> values;
  std::size_t bytes = 0;
  for (const std::string& each : patterns) {
    std::size_t own = 0;
    const auto add_value = [&](std::string_view source) {
      if (!values.contains(source)) values.emplace(source, placeholder(std::string{source}));
      const Term& value = values.find(source)->second;
      const std::optional<Constant> known = constant_of(value);
      own += known ? plain_value(known->type, known->words).size() : most_bytes(value.type);
    };
    if (!each_piece(each, [&](std::string_view plain) { own += plain.size(); }, add_value)) {
      throw NameError{fmt::format(R"(a brace has no partner in "{}"; write {{{{ or }}}} for one)",
                                  abbreviated(each, limits::text_bytes))};
    }
    bytes = std::max(bytes, own);
  }
  if (bytes > limits::long_text_bytes) {
    throw NameError{fmt::format("this text may take {} bytes, and text holds at most {}", bytes,
                                limits::long_text_bytes)};
  }

  StepIndex operands = 0;
  const auto depend_on = [&](const Term& term) {
    for (const StepIndex part : term.parts) operands = add({Op::Group, operands, part});
  };
  depend_on(chosen);
  for (const auto& [source, value] : values) depend_on(value);
  expression_.formats.emplace_back([chosen, values, bytes](const CompiledExpression& code,
                                                           const Environment& environment,
                                                           Tick tick, Word part) {
    std::string text;
    each_piece(
        unpack_text(code.value(chosen, environment, tick)),
        [&](std::string_view plain) { text += plain; },
        [&](std::string_view source) {
          const Term& value = values.find(source)->second;
          text += plain_value(value.type, code.value(value, environment, tick));
        });
    return pack_text(text, std::max<std::size_t>(bytes, 1))[index_of(part)];
  });

  Term text{Type::text(bytes)};
  for (std::size_t part = 0; part < text.type.words(); ++part) {
    text.parts.push_back(data_step({Op::Format, operands, constant(static_cast<Word>(part)), 0,
                                    std::ssize(expression_.formats) - 1}));
  }
  return text;
}

}  // namespace statecast
