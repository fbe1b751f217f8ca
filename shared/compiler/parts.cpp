// Reads one use of an action, an activity or a sense, and has the vocabulary make it.
#include "compiler/draft.h"
#include "model/action_activity.h"

namespace statecast {
namespace {

template <typename Made>
const Part<Made>* find_part(const std::vector<Part<Made>>& parts, std::string_view name) {
  const auto part = std::ranges::find(parts, name, &Part<Made>::name);
  return part == parts.end() ? nullptr : &*part;
}

/// One use of a part, in any of the ways to write it: `jump`, `face: target`, `face: { ... }`, or
/// `if: ...` with its other keys beside it.
struct PartUse {
  Node name;
  const Node* value = nullptr;
  bool has_siblings = false;
};

std::optional<PartUse> read_use(const Node& node, std::string_view category,
                                Diagnostics& diagnostics) {
  static const Node nothing;
  if (node.is_scalar()) return PartUse{node, &nothing};
  if (node.is_map() && !node.items.empty()) {
    // These stand beside their other keys, in any order.
    for (const char* name : {"if", "for"}) {
      const Node* found = node.find(name);
      if (found != nullptr && (found->key == "if" || node.items.size() > 1))
        return PartUse{found->key_node(), found, true};
    }
    return PartUse{node.items.front().key_node(), &node.items.front(), node.items.size() > 1};
  }
  diagnostics.error(node.place, "expected the name of {} {} here", category == "sense" ? "a" : "an",
                    category);
  return std::nullopt;
}

template <typename Made>
Made make_part(Context& context, const Part<Made>& part, std::string_view category,
               const Node& node, const PartUse& use) {
  const std::string_view first_key = part.keys.empty() ? "?" : part.keys.front().name;
  if (use.has_siblings && first_key != part.name) {
    context.diagnostics().error(
        node.items[1].key_place,
        R"("{}" cannot stand beside "{}"; indent it under that, or start a new item with "-")",
        node.items[1].key, part.name);
    return {};
  }
  if (!context.may_nest(use.name.place)) return {};
  Node written = use.has_siblings ? node : *use.value;
  if (written.is_empty()) written.place = use.name.place;
  if (!part.keys.empty() && (first_key.empty() || written.is_scalar() || written.is_list())) {
    written = Node::map(written.place);
    written.set(std::string{first_key}, *use.value);
  }
  if (context.is_in_exchange && !part.is_reversible) {
    context.diagnostics().error(
        use.name.place,
        R"("{}" cannot be undone, so it cannot be in an exchange's "do"; move it to "then")",
        part.name);
    return {};
  }
  if (part.is_extension)
    context.draft.game.extensions.insert(fmt::format("{} {}", category, part.name));
  if (part.moves || (part.is_extension && category == "activity")) context.kind->walks = true;

  const std::size_t errors_before = context.diagnostics().error_count();
  PartCall unwanted;
  PartCall& call = context.calls != nullptr ? context.calls->emplace_back() : unwanted;
  call = {part.name, node.place, category == "activity", part.is_predicted && !part.is_extension};
  const auto arguments =
      read_arguments(context, std::move(written), fmt::format("\"{}\"", part.name), part.keys,
                     category == "sense" ? node.key : "", call);
  const bool is_complete = std::ranges::all_of(
      part.keys, [&](const Key& key) { return !key.required || arguments->has(key.name); });
  if (!is_complete && context.diagnostics().error_count() != errors_before) return {};
  context.enclosing_parts.push_back(part.name);
  auto* const outer_constants = std::exchange(context.constants, &call.constants);
  Made made = part.make(*arguments);
  context.constants = outer_constants;
  context.enclosing_parts.pop_back();
  return made;
}

template <typename Made>
Made read_part(Context& context, const std::vector<Part<Made>>& parts, std::string_view category,
               const Node& node) {
  const auto use = read_use(node, category, context.diagnostics());
  if (!use) return {};
  const std::string& name = use->name.text;
  if (const auto* part = find_part(parts, name))
    return make_part(context, *part, category, node, *use);

  auto known = names_of(parts, &Part<Made>::name);
  for (const Definitions* named : {&context.kind->actions, &context.draft.actions}) {
    for (const auto& [action, definition] : *named) known.push_back(action);
  }
  const bool is_activity = find_part(context.draft.vocabulary.activities(), name) != nullptr;
  context.diagnostics().error(
      use->name.place, "no {} named \"{}\"{}", category, name,
      is_activity ? R"(; it is an activity, which goes under "do")" : suggest(name, known));
  return {};
}

/// Reads a sense that is already declared, into a kind that is then thrown away.
void check_redeclared_sense(GameDraft& draft, const Kind& kind, const Declaration& declaration) {
  Kind scratch;
  scratch.id = kind.id;
  scratch.name = kind.name;
  scratch.behaviour.states.emplace_back();
  const Node& entry = *declaration.entry;
  for (const Variable& variable : kind.behaviour.variables) {
    const std::string& name = variable.name.text;
    if (name == entry.key || name.starts_with(entry.key + ".")) continue;
    scratch.behaviour.variables_by_key[variable.name.key] = &variable;
  }
  KindDraft scratch_draft{scratch};
  Context context{draft, declaration.tuning, &scratch_draft};
  const std::size_t errors_before = draft.diagnostics.error_count();
  read_part(context, draft.vocabulary.senses(), "sense", entry);
  if (draft.diagnostics.error_count() != errors_before) return;

  const Node& earlier = *declaration.earlier->entry;
  const auto use = read_use(entry, "sense", draft.diagnostics);
  const auto earlier_use = read_use(earlier, "sense", draft.diagnostics);
  if (use && earlier_use && use->name.text != earlier_use->name.text) {
    draft.diagnostics.error(
        entry.key_place,
        R"(included files share "{}", but it is "{}" here and "{}" at {}; rename one)", entry.key,
        use->name.text, earlier_use->name.text, to_string(earlier.key_place));
  } else if (!declaration.is_overruled && !repeats_earlier(declaration)) {
    report_disagreement(declaration, draft.diagnostics);
  }
}

}  // namespace

Actions read_actions(Context& context, std::span<const Node> nodes) {
  const std::vector<ActionPart>& parts = context.draft.vocabulary.actions();
  Actions actions;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto use = read_use(nodes[i], "action", context.diagnostics());
    if (!use) continue;
    const std::string& name = use->name.text;
    const Definition* named = use->has_siblings ? nullptr : find_named_action(context, name);
    if (named != nullptr) {
      actions.list.push_back(read_named_action(context, *named, *use->value, use->name.place));
    } else if (name == "let" && !use->has_siblings && find_part(parts, name) == nullptr) {
      actions.list.push_back(read_let(context, *use->value, nodes.subspan(i + 1)));
      break;
    } else {
      actions.list.push_back(read_part(context, parts, "action", nodes[i]));
    }
  }
  return actions;
}

std::unique_ptr<const Activity> read_activity(Context& context, const Node& node) {
  const Vocabulary& vocabulary = context.draft.vocabulary;
  if (node.is_list()) {
    Node sequence = Node::map(node.place);
    sequence.set("sequence", node);
    return read_activity(context, sequence);
  }
  const auto use = read_use(node, "activity", context.diagnostics());
  if (!use) return nullptr;
  State& state = context.behaviour()[context.state];
  const std::size_t first_input = state.activity_inputs.size();
  std::unique_ptr<const Activity> activity;
  if (find_part(vocabulary.actions(), use->name.text) != nullptr ||
      find_named_action(context, use->name.text) != nullptr) {
    activity = std::make_unique<ActionActivity>(read_actions(context, {&node, 1}));
  } else {
    activity = read_part(context, vocabulary.activities(), "activity", node);
  }
  state.activity_origins.push_back(
      {activity.get(), use->name.text, node.place, first_input, state.activity_inputs.size()});
  return activity;
}

void declare_senses(GameDraft& draft, KindDraft& kind) {
  for (const Declaration& declaration : declarations_of(kind, "senses")) {
    if (!draft.check_name(*declaration.entry, "a sense")) continue;
    if (declaration.earlier != nullptr) {
      check_redeclared_sense(draft, kind.kind, declaration);
      continue;
    }
    Context context{draft, declaration.tuning, &kind};
    kind.kind.senses.push_back(
        read_part(context, draft.vocabulary.senses(), "sense", *declaration.entry));
  }
}

}  // namespace statecast
