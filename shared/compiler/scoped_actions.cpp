// Compiles "let" and the uses of named actions. Both give names to values, and then run a list of
// actions. That is a loop of one round, so a predicting client gets each as a "for".
#include <fmt/format.h>

#include "compiler/draft.h"
#include "compiler/members.h"

namespace statecast {
namespace {

/// The actions that some names are bound for.
class ScopedBody {
 public:
  ScopedBody(std::span<const Node> nodes, std::string title, Place place)
      : nodes_(nodes), title_(std::move(title)), place_(std::move(place)) {}

  /// Gives `inside` a name for each of `values`, which `outside` reads. Where the two are the same
  /// context, each value can use the names before it.
  Action read(Context& outside, Context& inside, std::span<const Node> values,
              bool is_in_round = false) const {
    if (values.empty()) {
      // Even with nothing to bind, it is one action: it may be one step of a sequence.
      if (!is_in_round) return read_round(outside, inside, CompiledExpression::of(0), {});
      return read_actions(inside, nodes_);
    }
    const Node& entry = values.front();
    const std::size_t errors_before = outside.diagnostics().error_count();
    if (!inside.may_nest(entry.key_place)) return {};
    ++inside.bindings;
    CompiledExpression value = outside.expression(entry, {.may_draw = true});
    // The body would only report more mistakes that follow from this one.
    if (outside.diagnostics().error_count() != errors_before) return {};

    const Type type = value.result.type;
    const bool is_parameter = &outside != &inside;
    if (const std::optional<Constant> known = value.constant()) {
      inside.locals.emplace_back(
          entry.key, type.is_collection() ? alias_of(entry, outside) : Symbol::of(*known));
      for (const CompiledExpression::Term& term : value.named) constants_.insert(term.name);
    } else if (!is_parameter || !is_stored_list(value)) {
      inside.locals.emplace_back(entry.key, Symbol{type, Symbol::Local{inside.local_words}});
      return read_round(outside, inside, std::move(value), values.subspan(1));
    } else if (std::optional<CompiledHolder> holder = compile_holder(entry, outside)) {
      Symbol list = member_symbol(*holder->variable);
      std::get<Symbol::Queried>(list.source).subject_local = inside.local_words;
      inside.locals.emplace_back(entry.key, std::move(list));
      return read_round(outside, inside, std::move(holder->entity), values.subspan(1));
    } else {
      inside.locals.emplace_back(entry.key, alias_of(entry, outside));
    }
    return read(outside, inside, values.subspan(1), is_in_round);
  }

 private:
  /// A parameter stands for such a list itself, so that the action can change it.
  static bool is_stored_list(const CompiledExpression& value) {
    const ExpressionStep& step = value.steps[value.result.parts.front()];
    return step.op == Op::Collection &&
           value.collections[index_of(step.value)].from != CollectionSource::From::Range;
  }

  /// For what means the same list wherever it is read.
  static Symbol alias_of(const Node& entry, const Context& outside) {
    return {{},
            Symbol::Defined{std::make_shared<const Definition>(Definition{entry.key, {}, entry}),
                            std::make_shared<Context>(outside)}};
  }

  Action read_round(Context& outside, Context& inside, CompiledExpression value,
                    std::span<const Node> later_values) const {
    value.use = CompiledExpression::Use::Bind;
    value.local = inside.local_words;
    inside.local_words += static_cast<Slot>(value.result.parts.size());
    const Expression round{std::move(value)};

    PartCall unwanted;
    PartCall& call = inside.calls != nullptr ? inside.calls->emplace_back() : unwanted;
    call = {.name = "for", .place = place_, .is_predicted = true, .written_as = title_};
    call.arguments.push_back({PartArgument::Role::Expression, "for", {}, {round}});
    inside.calls =
        &call.arguments.emplace_back(PartArgument{PartArgument::Role::Actions, "do"}).calls;
    const Actions actions{{read(outside, inside, later_values, true)}};
    call.constants = constants_;
    return [round, actions](Self& self) { self.run_loop(round, actions); };
  }

  std::span<const Node> nodes_;
  std::string title_;
  Place place_;
  mutable std::set<std::string> constants_;  ///< The tuning among the values.
};

/// A value for each parameter, in their order. Empty after an error.
std::optional<std::vector<Node>> match_parameters(const Context& context, const Definition& action,
                                                  const Node& given, const Place& place) {
  const std::vector<std::string>& parameters = action.parameters;
  Node named = given.is_map() ? given : Node::map(place);
  if (!given.is_map() && !given.is_empty())
    named.set(parameters.empty() ? given.text : parameters.front(), given).key_place = given.place;

  std::vector<Key> keys;
  for (const std::string& parameter : parameters)
    keys.push_back({parameter, "value", "one of its parameters", true});
  const std::size_t errors_before = context.diagnostics().error_count();
  const Fields fields{named, fmt::format("\"{}\"", action.name), keys, context.diagnostics()};
  if (context.diagnostics().error_count() != errors_before) return std::nullopt;
  std::vector<Node> values;
  for (const std::string& parameter : parameters) values.push_back(*fields.find(parameter));
  return values;
}

}  // namespace

const Definition* find_named_action(const Context& context, std::string_view name) {
  for (const Definitions* among : {&context.kind->actions, &context.draft.actions}) {
    if (const auto found = among->find(name); found != among->end()) return found->second.get();
  }
  return nullptr;
}

Action read_named_action(Context& context, const Definition& action, const Node& arguments,
                         const Place& place) {
  context.note_use(action);
  const std::vector<const Definition*>& enclosing = context.enclosing_actions;
  if (const auto again = std::ranges::find(enclosing, &action); again != enclosing.end()) {
    context.diagnostics().error(
        place, "a named action cannot use itself: {} -> {}",
        fmt::join(names_of(std::span{again, enclosing.end()}, &Definition::name), " -> "),
        action.name);
    return {};
  }
  if (enclosing.size() == limits::definition_depth) {
    context.diagnostics().error(place, "named actions nest at most {} deep",
                                limits::definition_depth);
    return {};
  }
  const auto values = match_parameters(context, action, arguments, place);
  if (!values || !context.draft.charge(action.body, place)) return {};

  Context inside = context.within(action);
  inside.enclosing_actions.push_back(&action);
  ++inside.bindings;
  const Diagnostics::Note note{context.diagnostics(), action.body, used_at(action.name, place)};
  return ScopedBody{read_list(action.body), action.name, place}.read(context, inside, *values);
}

Action read_let(Context& context, const Node& values, std::span<const Node> body) {
  const std::span<const Node> entries = read_entries(values, context.diagnostics());
  for (const Node& entry : entries) check_value_name(context.draft, entry, "a value");
  if (body.empty()) {
    context.diagnostics().warning(
        values.key_place, R"(no action follows this "let" in its list, so nothing uses its names)");
  }
  if (!context.may_nest(values.key_place)) return {};
  Context inside = context;
  if (entries.empty()) ++inside.bindings;
  return ScopedBody{body, "let", values.key_place}.read(inside, inside, entries);
}

}  // namespace statecast
