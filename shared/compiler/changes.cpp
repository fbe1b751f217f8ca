// Compiles the changes that actions make to variables, and checks that they may make them.
#include "compiler/draft.h"

namespace statecast {
namespace {

Assignment checked(Context& context, const Node& target, const Variable& variable,
                   CompiledExpression code) {
  const auto refuse = [&](std::string_view why) {
    context.diagnostics().error(target.place, "\"{}\" {}", target.text, why);
    return Assignment{};
  };
  const ExpressionStep& holder = code.steps[code.holder.value_or(0)];
  if (context.draft.game.room && holder.op == Op::Constant && holder.value == room_entity.number)
    return refuse(R"(is the room's, which only the room can change; "send" it an event)");
  if (code.holder && !context.is_in_exchange) {
    return refuse(
        R"(belongs to another entity; "send" that entity an event, or change it in an "exchange")");
  }
  if (!variable.set_by.empty())
    return refuse(fmt::format("cannot be set here: it is set by {}", variable.set_by));
  if (context.is_in_exchange && !variable.is_reversible())
    return refuse(R"(cannot be set in an exchange's "do", which may be undone; set it in "then")");
  if (context.sets != nullptr) context.sets->push_back(&variable);
  return {&variable, Expression{std::move(code)}};
}

Assignment checked(Context& context, const Node& target, std::optional<CompiledChange> change) {
  return change ? checked(context, target, *change->variable, std::move(change->code))
                : Assignment{};
}

Assignment read_assignment(Context& context, const Node& entry) {
  const Kind& kind = context.kind->kind;
  const Node target = entry.key_node();
  // A variable's name may have characters that read as operators.
  const Variable* variable = context.draft.game.find_settable_builtin(kind, target.text);
  if (variable == nullptr) variable = kind.behaviour.find_variable(target.text);
  const bool is_local = std::ranges::count(context.locals, target.text, &Context::Local::first) > 0;
  if (is_local || (variable == nullptr && target.text.find_first_of(".[(") != std::string::npos))
    return checked(context, target,
                   compile_assignment(target, entry, context, context.diagnostics()));
  if (variable == nullptr) {
    context.settable(target, kind);
    return {};
  }
  return checked(context, target, *variable, context.expression(entry, {variable->type, true}));
}

}  // namespace

std::vector<Assignment> read_assignments(Context& context, std::span<const Node> entries) {
  std::vector<Assignment> assignments;
  for (const Node& entry : entries) {
    Assignment assignment = read_assignment(context, entry);
    if (assignment.variable != nullptr) assignments.push_back(std::move(assignment));
  }
  return assignments;
}

Assignment read_edit(Context& context, Edit edit, const Node& target, const Node* value,
                     const Node* index) {
  if (!read_text(target, context.diagnostics())) return {};
  return checked(context, target,
                 compile_edit(edit, target, value, index, context, context.diagnostics()));
}

}  // namespace statecast
