#include "compiler/expression/compile.h"

#include <fmt/format.h>

#include "compiler/expression/parser.h"
#include "model/behaviour.h"

namespace statecast {
namespace {

using Term = CompiledExpression::Term;
using Use = CompiledExpression::Use;
using Location = ExpressionBuilder::Location;

/// The node on one line, for reports.
std::string source_of(const Node& node) {
  if (!node.is_list() && !node.is_map()) return node.text;
  const auto items = names_of(node.items, [&](const Node& item) {
    return (node.is_map() ? item.key + ": " : "") + source_of(item);
  });
  return fmt::format("{}{}{}", node.is_map() ? '{' : '[', fmt::join(items, ", "),
                     node.is_map() ? '}' : ']');
}

/// Runs `build`, and reports its mistake, at `node` if it has no place of its own.
template <typename Build>
std::optional<std::invoke_result_t<Build>> attempt(const Node& node, Diagnostics& diagnostics,
                                                   const Build& build) {
  try {
    return build();
  } catch (const NameError& error) {
    diagnostics.error(node.place, "{}", error.message);
  } catch (const PlacedError& error) {
    diagnostics.error(error.place, "{}{}", error.message,
                      error.within.empty() ? "" : used_at(error.within, node.place));
  }
  return std::nullopt;
}

/// Compiles one change to a variable.
class ChangeBuilder {
 public:
  ChangeBuilder(const Node& target, Scope& scope)
      : target_(target), builder_(scope, {.may_draw = true}) {}

  CompiledChange assignment(const Node& value) && {
    const Term target = builder_.read(target_, {});
    locate(target);
    const Term given = builder_.read(value, target.type);
    if (target.type.is_collection()) return finish(Use::Value, given);
    Term whole = location_.whole;
    std::ranges::copy(given.parts, &whole.parts[location_.offset]);
    whole.parts.insert(whole.parts.begin(), location_.key.begin(), location_.key.end());
    return finish(location_.index ? Use::Put : Use::Value, whole);
  }

  CompiledChange insertion(const Node& value, const Node* index) && {
    const Term list = locate_collection(builder_.read(target_, {}));
    if (list.type.base == Type::Map)
      throw NameError{
          fmt::format(R"(this is a map; write set: {{ "{}[key]": value }})", target_.text)};
    Term words = index != nullptr ? builder_.read(*index, Type::Int) : builder_.size(list);
    for (const StepIndex part : builder_.read(value, list.type.element()).parts)
      words.parts.push_back(part);
    return finish(Use::Insert, words);
  }

  CompiledChange erasure() && {
    if (const auto loop = parse_loop(target_, builder_)) {
      if (loop->by) throw NameError{R"("erase" has no use for "by")"};
      return over(Use::EraseEach, *loop);
    }
    const Term element = builder_.read(target_, {});
    locate(element);
    if (!location_.index || element.parts.size() != location_.whole.parts.size() ||
        element.type.base != location_.whole.type.base) {
      throw NameError{
          R"(expected an element, as in "bag[0]", or several, as in "x in bag where x == 0"; "clear" empties a list)"};
    }
    return finish(Use::Erase, {Type::Int, {*location_.index}});
  }

  CompiledChange sorting() && {
    std::optional<ExpressionBuilder::Loop> loop = parse_loop(target_, builder_);
    if (!loop) loop = builder_.plain_loop(builder_.read(target_, {}));
    if (loop->where || !loop->by || !loop->by->type.is_number()) {
      throw NameError{R"(a list can be sorted only by a number, as in "x in bag by x.count")"};
    }
    return over(Use::Sort, *loop);
  }

  CompiledChange shuffling() && {
    locate_collection(builder_.read(target_, {}));
    return finish(Use::Shuffle, {Type::Int, {0}});
  }

  CompiledChange clearing() && {
    const Term list = locate_collection(builder_.read(target_, {}));
    return finish(Use::Value, builder_.literal(Constant::blank(list.type)));
  }

 private:
  void locate(const Term& target) {
    const std::optional<Location> found = builder_.locate(target);
    if (!found) {
      throw NameError{fmt::format(
          R"(only a variable can be changed, and "{}" is none; a name from "for", "let" or a parameter is a copy)",
          target_.text)};
    }
    if (found->has_narrower_namesake) {
      throw NameError{fmt::format(
          R"x("{0}" holds less in some kinds than in others, so say whose it is: write as(entity, KIND).{0})x",
          found->variable->name.text)};
    }
    location_ = *found;
  }

  const Term& locate_collection(const Term& target) {
    if (!target.type.is_collection()) {
      throw NameError{fmt::format(R"(expected a list or a map, but "{}" is {})", target_.text,
                                  describe(target.type))};
    }
    locate(target);
    return location_.whole;
  }

  CompiledChange over(Use use, const ExpressionBuilder::Loop& loop) {
    locate_collection(loop.collection);
    return finish(use, builder_.carry(loop));
  }

  CompiledChange finish(Use use, const Term& result) {
    CompiledExpression code = std::move(builder_).finish(result, target_.text);
    code.use = use;
    code.holder = location_.holder;
    return {location_.variable, std::move(code)};
  }

  const Node& target_;
  ExpressionBuilder builder_;
  Location location_;
};

}  // namespace

std::string used_at(std::string_view name, const Place& place) {
  return fmt::format(R"( (in "{}", as used at {}))", name, to_string(place));
}

std::optional<CompiledExpression> compile_expression(const Node& node, const Expected& expected,
                                                     Scope& scope, Diagnostics& diagnostics) {
  return attempt(node, diagnostics, [&] {
    ExpressionBuilder builder{scope, expected};
    Term result = builder.read(node, expected.type);
    if (expected.type) result.type = *expected.type;
    return std::move(builder).finish(std::move(result), source_of(node));
  });
}

std::optional<CompiledChange> compile_assignment(const Node& target, const Node& value,
                                                 Scope& scope, Diagnostics& diagnostics) {
  return attempt(target, diagnostics,
                 [&] { return ChangeBuilder{target, scope}.assignment(value); });
}

std::optional<CompiledChange> compile_edit(Edit edit, const Node& target, const Node* value,
                                           const Node* index, Scope& scope,
                                           Diagnostics& diagnostics) {
  return attempt(target, diagnostics, [&] {
    ChangeBuilder builder{target, scope};
    switch (edit) {
      case Edit::Insert: return std::move(builder).insertion(*value, index);
      case Edit::Erase: return std::move(builder).erasure();
      case Edit::Clear: return std::move(builder).clearing();
      case Edit::Shuffle: return std::move(builder).shuffling();
      case Edit::Sort: break;
    }
    return std::move(builder).sorting();
  });
}

std::optional<CompiledHolder> compile_holder(const Node& node, Scope& scope) {
  ExpressionBuilder builder{scope, {.may_draw = true}};
  const std::optional<Location> location = builder.locate(builder.read(node, {}));
  if (!location || !location->holder) return std::nullopt;
  CompiledExpression entity =
      std::move(builder).finish({Type::Entity, {*location->holder}}, source_of(node));
  if (entity.constant()) return std::nullopt;
  return CompiledHolder{location->variable, std::move(entity)};
}

std::optional<CompiledLoop> compile_loop(const Node& node, Slot first_local, Scope& scope,
                                         Diagnostics& diagnostics) {
  return attempt(node, diagnostics, [&] {
    ExpressionBuilder builder{scope, {.may_draw = true}};
    const auto loop = parse_loop(node, builder);
    if (!loop) throw NameError{R"x(expected a loop, as in "x in bag" or "i in range(5)")x"};
    if (loop->by) throw NameError{R"("for" has no use for "by"; "sort" the list first)"};

    // Each round binds the index, and then the element with its key. A range has only the index.
    const Type& type = loop->collection.type;
    const bool is_range = builder.is_range(loop->collection);
    const auto local = [&](const Type& of, std::size_t offset) {
      return Symbol{of, Symbol::Local{first_local + static_cast<Slot>(is_range ? 0 : offset)}};
    };
    const Symbol element = local(type.element(), 1 + type.stride() - type.element().words());
    const Symbol key = type.base == Type::Map ? local(type.key(), 1) : local(Type::Int, 0);
    CompiledLoop compiled{.words = static_cast<Slot>(1 + type.stride())};
    const bool names_key = loop->names.size() == 2 || type.base == Type::Map;
    compiled.names.emplace_back(loop->names.front(), names_key ? key : element);
    if (loop->names.size() == 2) compiled.names.emplace_back(loop->names.back(), element);
    const Term result = builder.carry(*loop);
    compiled.code = std::move(builder).finish(result, node.text);
    compiled.code.use = Use::Each;
    compiled.code.local = first_local;
    return compiled;
  });
}

}  // namespace statecast
