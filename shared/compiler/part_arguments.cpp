#include "compiler/part_arguments.h"

#include "compiler/animator/draft.h"

namespace statecast {

PartArguments::PartArguments(Context& context, Node written, std::string_view what,
                             std::span<const Key> keys, std::string sense)
    : context_(context),
      written_(std::move(written)),
      keys_(keys.begin(), keys.end()),
      fields_(written_, what, keys_, context.diagnostics()),
      sense_(std::move(sense)) {}

Node PartArguments::node(std::string_view key, std::string_view otherwise) const {
  return has(key) ? *fields_.find(key) : Node::scalar(std::string{otherwise}, written_.place);
}

std::string_view PartArguments::holds(std::string_view key) const {
  const auto found = std::ranges::find(keys_, key, &Key::name);
  const std::string_view whole = found == keys_.end() ? "" : found->holds;
  return whole.starts_with('[') ? whole.substr(1, whole.size() - 2) : whole;
}

bool PartArguments::is_inside(std::string_view part) const {
  const auto& parts = context_.enclosing_parts;
  return std::count(parts.begin(), parts.end() - 1, part) > 0;
}

void PartArguments::error(std::string_view key, std::string_view message) const {
  draft_.diagnostics.error(node(key).place, "{}", message);
}

void PartArguments::warning(std::string_view key, std::string_view message) const {
  draft_.diagnostics.warning(node(key).place, "{}", message);
}

bool PartArguments::flag(std::string_view key, bool otherwise) const {
  return fields_.flag(key, otherwise);
}

Fixed PartArguments::constant(std::string_view key, Fixed otherwise, Fixed low, Fixed high) const {
  return context_.number(fields_.find(key), otherwise, low, high);
}

Word PartArguments::integer(std::string_view key, Word otherwise, Word low, Word high) const {
  return context_.integer(fields_.find(key), otherwise, low, high);
}

std::optional<std::size_t> PartArguments::choice(std::string_view key) const {
  const auto& known = draft_.vocabulary.choices();
  const auto choices = std::ranges::find(known, holds(key), &Choices::name);
  if (choices == known.end())
    throw std::invalid_argument{
        fmt::format("the key \"{}\" holds no Choices of the vocabulary", key)};
  return has(key) ? draft_.choice(node(key), *choices) : std::nullopt;
}

std::vector<std::unique_ptr<const Arguments>> PartArguments::items(std::string_view key) const {
  const auto& forms = draft_.vocabulary.forms();
  const auto form = std::ranges::find(forms, holds(key), &Form::name);
  const std::array lone_key{Key{"", holds(key)}};
  std::vector<std::unique_ptr<const Arguments>> found;
  for (const Node& item : fields_.list(key)) {
    if (form != forms.end()) {
      found.push_back(
          std::make_unique<PartArguments>(context_, item, form->what, form->keys, sense_));
    } else {
      Node map = Node::map(item.place);
      map.set("", item);
      found.push_back(std::make_unique<PartArguments>(context_, map, "", lone_key, sense_));
    }
  }
  return found;
}

Expression PartArguments::value(std::string_view key, const Type& type,
                                std::string_view otherwise) const {
  return Expression{context_.expression(node(key, otherwise), {type, true})};
}

Expression PartArguments::watched(std::string_view key, const Type& type,
                                  std::string_view otherwise) const {
  CompiledExpression expression = context_.expression(node(key, otherwise), {type});
  if (!expression.constant())
    context_.behaviour()[context_.state].activity_inputs.push_back(expression);
  return Expression{std::move(expression)};
}

Expression PartArguments::condition(std::string_view key) const {
  return Expression{context_.expression(node(key), {Type::Bool})};
}

std::vector<Assignment> PartArguments::assignments(std::string_view key, KindId kind) const {
  return context_.assignments(fields_.entries(key), draft_.game[kind]);
}

void PartArguments::with_other(FunctionRef<void()> read) const {
  const bool had_other = std::exchange(context_.has_other, true);
  read();
  context_.has_other = had_other;
}

const Variable* PartArguments::variable(std::string_view key) const {
  return has(key) ? context_.settable(node(key), kind_.kind) : nullptr;
}

Slot PartArguments::remember(std::string_view what) const {
  const Behaviour& behaviour = context_.behaviour();
  const std::string& owner = sense_.empty() ? behaviour[context_.state].path.text : sense_;
  return kind_.add_word(unused_word_name(owner, what, behaviour.persistent_names));
}

std::optional<KindId> PartArguments::kind(std::string_view key) const {
  return has(key) ? context_.find_kind(node(key)) : std::nullopt;
}

std::vector<KindId> PartArguments::kinds(std::string_view key) const {
  std::vector<KindId> found;
  for (const Node& name : fields_.list(key)) {
    if (const auto id = context_.find_kind(name)) found.push_back(*id);
  }
  return found;
}

KindSet PartArguments::all_kinds() const {
  return draft_.game.kinds_that([&](const Kind& kind) { return kind.id != draft_.game.room; });
}

void PartArguments::allow_rewind(const KindSet& kinds) const {
  for (const KindId kind : kinds) draft_.game.kinds[index_of(kind)].is_lag_compensated = true;
}

void PartArguments::require_team(std::string_view key) const {
  statecast::require_team(draft_, kind_.kind, node(key).place);
}

EventId PartArguments::event(std::string_view key) const {
  if (!has(key)) return EventId::Any;
  const EventId id = context_.event(node(key));
  draft_.game.events[id].sent = node(key).place;
  return id;
}

EventId PartArguments::emitted_event(std::string_view key, Audience to) const {
  if (!has(key)) return EventId::Any;
  const EventId id = context_.event(node(key));
  draft_.game.events[id].emitted |= to != Audience::Host;
  return id;
}

EventTemplate PartArguments::payload(std::string_view key, EventId event) const {
  // Copied, since compiling a value may add events to the table.
  const auto declared = draft_.game.events.payload(event);
  const std::vector<PayloadField> fields(declared.begin(), declared.end());
  const auto names = names_of(fields, &PayloadField::name);

  EventTemplate made{event, default_payload(fields)};
  for (const Node& entry : fields_.entries(key)) {
    const auto field = std::ranges::find(fields, entry.key, &PayloadField::name);
    if (field != fields.end()) {
      made.values.emplace_back(field->word, context_.expression(entry, {field->type, true}));
      continue;
    }
    draft_.diagnostics.error(
        entry.key_place, R"(event "{}" carries no "{}"{})", draft_.game.events[event].name.text,
        entry.key, names.empty() ? R"(; declare it under "events")" : suggest(entry.key, names));
  }
  return made;
}

Word PartArguments::send_tag(std::string_view key) const {
  return name_key(*kind_.send_ids.insert(text(key)).first);
}

Word PartArguments::cancel_tag(std::string_view key) const {
  kind_.cancel_ids.push_back(node(key));
  return name_key(text(key));
}

Actions PartArguments::actions(std::string_view key) const {
  return read_actions(context_, fields_.list(key));
}

std::unique_ptr<const Activity> PartArguments::activity(std::string_view key) const {
  return has(key) ? read_activity(context_, *fields_.find(key)) : nullptr;
}

std::vector<std::unique_ptr<const Activity>> PartArguments::activities(std::string_view key) const {
  std::vector<std::unique_ptr<const Activity>> found;
  for (const Node& item : fields_.list(key)) {
    if (auto activity = read_activity(context_, item)) found.push_back(std::move(activity));
  }
  if (fields_.list(key).empty()) error(key, "expected at least one activity here");
  return found;
}

std::optional<AnimatorStateId> PartArguments::animator_state(std::string_view key) const try {
  const FoundStates found = find_animator_states(kind_, text(key));
  if (found.destination.type != Destination::Type::State)
    error(key, "this is a machine; name a state inside it");
  const auto word = [&](std::string_view what) {
    return kind_.add_word(
        fmt::format("{} ({} to play)", kind_.kind.animator.layers[found.layer].name.text, what));
  };
  auto& play_request = kind_.kind.animator_rules.layers[found.layer].play_request;
  if (!play_request) play_request = PlayRequest{word("state"), word("fade"), word("offset")};
  return AnimatorStateId{found.layer, found.destination.index};
} catch (const NameError& unknown) {
  error(key, unknown.message);
  return std::nullopt;
}

const Variable* PartArguments::animator_flag(std::string_view key, AnimatorFlag flag) const try {
  return animator_output(context_, flag, text(key));
} catch (const NameError& unknown) {
  error(key, unknown.message);
  return nullptr;
}

const Variable* PartArguments::output(std::string_view field, const Constant& initial) const {
  const Name name{field.empty() ? sense_ : fmt::format("{}.{}", sense_, field)};
  return add_variable(
      context_, {.name = name, .type = initial.type, .set_by = "a sense", .place = written_.place},
      &initial);
}

EventId PartArguments::output_event(std::string_view field) const {
  return offer_event(draft_, fmt::format("{}.{}", sense_, field), written_.place);
}

void PartArguments::show_view_cone(Fixed range, Fixed field_of_view) const {
  kind_.kind.view_cones.push_back({sense_, range, field_of_view});
}

}  // namespace statecast
