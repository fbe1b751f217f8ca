// Declares what has a name and a type: tuning, variables and controls.
#include "compiler/draft.h"
#include "document/scalars.h"

namespace statecast {
namespace {

struct VariableDraft {
  Variable variable;
  Constant initial;
};

VariableDraft read_variable(Context& context, const Node& entry, bool has_rate) {
  GameDraft& draft = context.draft;
  Node longhand = Node::map(entry.place);
  if (entry.is_scalar()) longhand.set("type", entry);
  if (entry.is_list()) {
    draft.diagnostics.error(
        entry.place,
        R"(expected a type; for a list write {{ type: list, of: int, max: {}, initial: [...] }}, and for choices {{ type: enum, choices: [...] }})",
        std::max<std::size_t>(entry.items.size(), 1));
    longhand.set("type", Node::scalar("float", entry.place));
  }
  const Fields fields = draft.fields(longhand.items.empty() ? entry : longhand, grammar::variable);

  Variable variable{
      .name = Name{entry.key}, .type = read_type(context, fields), .place = entry.key_place};
  Context of_bounds = context;
  if (context.kind != nullptr)
    of_bounds.constants = &context.kind->constants_of_bounds[variable.name.key];
  variable.bounds = read_bounds(of_bounds, fields, variable.type);
  variable.has_rate = has_rate && variable.type.base == Type::Float;
  if (const Node* audience = fields.find("visible_to")) {
    if (const auto choice = draft.choice(*audience, grammar::visibility))
      variable.visible_to = static_cast<Visibility>(*choice);
    variable.is_secret = variable.visible_to == Visibility::Nobody;
  }
  if (fields.find("on_when") != nullptr || fields.find("off_when") != nullptr) {
    variable.set_by = "its on_when and off_when";
  }
  variable.is_saved = fields.flag("saved");
  if (variable.is_saved &&
      (holds_entities(variable.type) || variable.type.is_trigger() || !variable.set_by.empty())) {
    draft.diagnostics.error(fields.find("saved")->key_place, "this cannot be saved: {}",
                            holds_entities(variable.type)
                                ? "an entity means nothing outside its room"
                                : "it lasts only a moment");
  }
  Constant first = read_initial(context, fields, variable.type, variable.bounds);
  return {std::move(variable), std::move(first)};
}

void check_redeclaration(const Context& context, const Declaration& declaration,
                         const VariableDraft& again) {
  const Variable& variable = again.variable;
  const Variable* kept = context.behaviour().find_variable(variable.name.key);
  if (kept == nullptr) return;
  if (kept->type.base != variable.type.base || !kept->type.includes(variable.type)) {
    context.diagnostics().error(
        variable.place, R"(included files share "{}", but it is {} here and {} at {}; rename one)",
        variable.name.text, describe(variable.type), describe(kept->type), to_string(kept->place));
    return;
  }
  const bool agrees =
      context.behaviour().initial_value(*kept) == again.initial.words &&
      kept->type.capacity == variable.type.capacity && kept->is_saved == variable.is_saved &&
      kept->bounds.low == variable.bounds.low && kept->bounds.high == variable.bounds.high &&
      kept->visible_to == variable.visible_to && repeats_earlier(declaration, "on_when") &&
      repeats_earlier(declaration, "off_when");
  if (!agrees && !declaration.is_overruled) report_disagreement(declaration, context.diagnostics());
}

void find_team(GameDraft& draft, Kind& kind) {
  const Variable* team = kind.behaviour.find_variable("team");
  if (team != nullptr && (team->type.base == Type::Enum || team->type.base == Type::Int))
    kind.team = team;
  for (const Variable& variable : kind.behaviour.variables) {
    if (variable.visible_to == Visibility::Team) require_team(draft, kind, variable.place);
  }
}

Type::Base type_of(Control::Type control) {
  switch (control) {
    case Control::Type::Stick:
    case Control::Type::Point: return Type::Vector;
    case Control::Type::Entity: return Type::Entity;
    default: return Type::Float;
  }
}

}  // namespace

bool check_value_name(const GameDraft& draft, const Node& item, std::string_view what) {
  static constexpr auto reserved =
      std::to_array<std::string_view>({"and", "or", "not", "true", "false", "nobody", "self"});
  if (std::ranges::find(reserved, item.key) == reserved.end()) return draft.check_name(item, what);
  draft.diagnostics.error(item.key_place, "\"{}\" is a word of the language, and cannot name {}",
                          item.key, what);
  return false;
}

void require_team(const GameDraft& draft, const Kind& kind, const Place& place) {
  if (kind.team != nullptr) return;
  draft.diagnostics.error(place, R"({} has no team; give it an enum or an int named "team")",
                          kind.name.text);
}

Range read_bounds(Context& context, const Fields& fields, const Type& type) {
  const auto bound = [&](std::string_view key, Word otherwise) {
    const Node* node = fields.find(key);
    // The "max" of these is part of the type.
    if (key == "max" && (type.is_collection() || type.base == Type::Text)) return otherwise;
    if (node != nullptr && !type.is_number()) {
      context.diagnostics().error(node->key_place, "only a float or an int can have \"{}\"", key);
      return otherwise;
    }
    if (node == nullptr) return otherwise;
    if (const auto infinite = parse_infinity(node->text)) return infinite->raw();
    const auto value = context.constant(*node, type);
    return value ? value->words[0] : otherwise;
  };
  const Range bounds{bound("min", -max_word), bound("max", max_word)};
  if (bounds.low <= bounds.high) return bounds;
  context.diagnostics().error(fields.find("max")->place, R"("max" is less than "min")");
  return {};
}

Constant read_initial(Context& context, const Fields& fields, const Type& type, Range bounds) {
  const Node* node = fields.find("initial");
  const auto given = node == nullptr ? std::nullopt : context.constant(*node, type, true);
  Constant initial = given.value_or(Constant::blank(type));
  if (!type.is_number()) return initial;
  const Word nearest = bounds.clamp(initial.words[0]);
  if (std::exchange(initial.words[0], nearest) != nearest && given) {
    context.diagnostics().error(node->place, R"(this is outside "min" and "max")");
  }
  return initial;
}

void read_tuning(std::span<const Node> entries, const Tuning& overrides, const Context& context,
                 Tuning& tuning) {
  Context own{context.draft, &tuning};
  for (const Node& entry : entries) {
    if (!check_value_name(context.draft, entry, "a constant")) continue;
    const auto override = overrides.values.find(entry.key);
    tuning.values[entry.key] = override != overrides.values.end()
                                   ? override->second
                                   : own.constant(entry, {}).value_or(Constant{Type::Int, {1}});
  }
}

Variable* add_variable(const Context& context, Variable variable, const Constant* initial) {
  Behaviour& behaviour = context.behaviour();
  const std::string name = variable.name.text;
  if (const Variable* other = behaviour.find_variable(name)) {
    context.diagnostics().error(variable.place, "\"{}\" is already declared at {}", name,
                                to_string(other->place));
    return nullptr;
  }
  if (context.tuning != nullptr && context.tuning->values.contains(name)) {
    context.diagnostics().error(variable.place, "\"{}\" is already the name of a constant", name);
  }
  if (behaviour.variables.size() >= limits::variables) {
    context.diagnostics().error(variable.place, "a kind may have at most {} variables",
                                limits::variables);
    return nullptr;
  }
  if (behaviour.initial.size() + variable.type.words() > limits::variable_words) {
    context.diagnostics().error(variable.place, "a kind's variables may take at most {} words",
                                limits::variable_words);
    return nullptr;
  }

  const Constant value = initial != nullptr ? *initial : Constant::blank(variable.type);
  variable.slot = static_cast<Slot>(behaviour.initial.size());
  if (variable.type.is_collection()) {
    context.kind->add_word(name, digest_word(digest_of(value.words)));
    variable.collection = static_cast<std::uint16_t>(behaviour.collections.size());
    behaviour.initial_collections.push_back(value.words);
  } else {
    for (std::size_t part = 0; part < value.words.size(); ++part) {
      context.kind->add_word(name + word_suffix(variable.type, part),
                             variable.bounds.clamp(value.words[part]));
    }
  }
  if (variable.has_rate) {
    context.kind->add_word(name + " (rate)");
    context.kind->add_word(name + " (since)");
  }
  Variable& added = behaviour.variables.emplace_back(std::move(variable));
  behaviour.variables_by_key[added.name.key] = &added;
  if (added.type.is_collection()) behaviour.collections.push_back(&added);
  if (added.is_saved) behaviour.saved.push_back(&added);
  return &added;
}

void declare_variables(GameDraft& draft, KindDraft& kind) {
  std::set<std::string> with_rates;
  for (const auto& sources : kind.sources) {
    for (const StateSource& source : sources) {
      for (const Node& rate : source.fields.entries("rates")) with_rates.insert(rate.key);
      if (source.is_file) declare_events(draft, source.fields.entries("events"));
    }
  }
  for (const Declaration& declaration : declarations_of(kind, "variables")) {
    const Node& entry = *declaration.entry;
    if (!check_value_name(draft, entry, "a variable")) continue;
    Context context{draft, declaration.tuning, &kind};
    const std::size_t errors_before = draft.diagnostics.error_count();
    const VariableDraft read = read_variable(context, entry, with_rates.contains(entry.key));
    if (declaration.earlier == nullptr) {
      add_variable(context, read.variable, &read.initial);
    } else if (draft.diagnostics.error_count() == errors_before) {
      check_redeclaration(context, declaration, read);
      // A variable that any of its files calls secret stays so, unless an outer file shows it.
      for (Variable& kept : kind.kind.behaviour.variables) {
        if (kept.name.key == read.variable.name.key && kept.visible_to == Visibility::Nobody)
          kept.is_secret |= read.variable.is_secret;
      }
    }
  }
  find_team(draft, kind.kind);
}

void declare_controls(const Context& context) {
  const std::vector<Control>& controls = context.draft.game.controls;
  if (controls.empty()) throw NameError{R"(the game has no "inputs"; declare them in game.yaml)"};
  if (!context.kind->kind.controls.empty()) return;
  context.kind->kind.lag = context.kind->add_word("(lag)");
  for (const Control& control : controls) {
    const auto add = [&](std::string_view suffix, Type::Base type) {
      const Name name{fmt::format("input.{}{}", control.name, suffix)};
      return add_variable(context, {.name = name, .type = type, .set_by = "the player"});
    };
    ControlVariables& variables = context.kind->kind.controls.emplace_back();
    if (control.type == Control::Type::Button) {
      variables = {add(".held", Type::Bool), add(".pressed", Type::Bool),
                   add(".released", Type::Bool)};
    } else {
      variables.value = add("", type_of(control.type));
    }
  }
}

void define_latches(GameDraft& draft, KindDraft& kind) {
  for (const Declaration& declaration : declarations_of(kind, "variables")) {
    const Node& entry = *declaration.entry;
    const Variable* variable = kind.kind.behaviour.find_variable(entry.key);
    const Node* on = entry.find("on_when");
    const Node* off = entry.find("off_when");
    if (variable == nullptr || (on == nullptr && off == nullptr)) continue;
    if (on == nullptr || off == nullptr || variable->type.base != Type::Bool) {
      draft.diagnostics.error(
          entry.key_place, R"("on_when" and "off_when" go together, on a variable of type bool)");
      continue;
    }
    Context context{draft, declaration.tuning, &kind};
    Latch latch{variable, context.expression(*on, {Type::Bool}),
                context.expression(*off, {Type::Bool})};
    if (declaration.earlier == nullptr) kind.kind.behaviour.latches.push_back(std::move(latch));
  }
}

}  // namespace statecast
