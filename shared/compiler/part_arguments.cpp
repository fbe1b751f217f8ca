// The compiler's side of `Arguments`.
#include "compiler/animator/draft.h"

namespace statecast {
namespace {

using Role = PartArgument::Role;

class PartArguments final : public Arguments {
 public:
  PartArguments(Context& context, Node written, std::string_view what, std::span<const Key> keys,
                std::string sense, PartCall& call)
      : context_(context),
        written_(std::move(written)),
        keys_(keys.begin(), keys.end()),
        fields_(written_, what, keys_, context.diagnostics()),
        sense_(std::move(sense)),
        call_(call) {}

  PartArguments(const PartArguments&) = delete;
  PartArguments& operator=(const PartArguments&) = delete;

  const GameDescription& game() const override { return draft_.game; }
  const BodyShape& own_shape() const override { return kind_.kind.shape(); }
  KindId own_kind() const override { return kind_.kind.id; }
  bool is_inside(std::string_view part) const override {
    const auto& parts = context_.enclosing_parts;
    return std::count(parts.begin(), parts.end() - 1, part) > 0;
  }

  bool has(std::string_view key) const override {
    if (is_given(key)) note(Role::Given, key);
    return is_given(key);
  }
  void error(std::string_view key, std::string_view message) const override {
    draft_.diagnostics.error(node(key).place, "{}", message);
  }

  void warning(std::string_view key, std::string_view message) const override {
    draft_.diagnostics.warning(node(key).place, "{}", message);
  }

  std::string text(std::string_view key) const override { return fields_.text(key); }
  bool flag(std::string_view key, bool otherwise) const override {
    return noted(Role::Number, key, fields_.flag(key, otherwise));
  }

  Fixed constant(std::string_view key, Fixed otherwise, Fixed low, Fixed high) const override {
    const Fixed number = context_.number(fields_.find(key), otherwise, low, high);
    return Fixed::from_raw(noted(Role::Number, key, number.raw()));
  }

  Word integer(std::string_view key, Word otherwise, Word low, Word high) const override {
    return noted(Role::Number, key, context_.integer(fields_.find(key), otherwise, low, high));
  }

  Vec3 box_size(std::string_view key) const override { return context_.size(node(key)); }
  std::optional<std::size_t> choice(std::string_view key) const override {
    const auto& known = draft_.vocabulary.choices();
    const auto choices =
        std::ranges::find(known, holds(key).substr(0, holds(key).find('|')), &Choices::name);
    if (choices == known.end())
      throw std::invalid_argument{
          fmt::format("the key \"{}\" holds no Choices of the vocabulary", key)};
    return is_given(key) ? draft_.choice(node(key), *choices) : std::nullopt;
  }

  std::vector<std::unique_ptr<const Arguments>> items(std::string_view key) const override {
    const auto& forms = draft_.vocabulary.forms();
    const auto form = std::ranges::find(forms, holds(key), &Form::name);
    const std::array lone_key{Key{"", holds(key)}};
    std::vector<std::unique_ptr<const Arguments>> found;
    PartCalls& calls = note(Role::Items, key).calls;
    for (const Node& item : fields_.list(key)) {
      PartCall& call = calls.emplace_back(PartCall{.place = item.place, .is_predicted = true});
      if (form != forms.end()) {
        found.push_back(
            std::make_unique<PartArguments>(context_, item, form->what, form->keys, sense_, call));
      } else {
        Node map = Node::map(item.place);
        map.set("", item);
        found.push_back(std::make_unique<PartArguments>(context_, map, "", lone_key, sense_, call));
      }
    }
    return found;
  }

  Expression value(std::string_view key, const Type& type,
                   std::string_view otherwise) const override {
    return noted(key, context_.expression(node(key, otherwise), {type, true}));
  }

  Expression watched(std::string_view key, const Type& type,
                     std::string_view otherwise) const override {
    CompiledExpression expression = context_.expression(node(key, otherwise), {type});
    if (!expression.constant())
      context_.behaviour()[context_.state].activity_inputs.push_back(expression);
    return noted(key, std::move(expression));
  }

  Expression condition(std::string_view key) const override {
    return noted(key, context_.expression(node(key), {Type::Bool}));
  }

  Expression route(std::string_view key) const override {
    return value(key, draft_.route_type, "");
  }
  std::vector<Assignment> assignments(std::string_view key, KindId kind) const override {
    auto assignments = key.empty() && kind == own_kind()
                           ? read_assignments(context_, fields_.entries(key))
                           : context_.assignments(fields_.entries(key), draft_.game[kind]);
    if (kind == own_kind()) note_assignments(key, assignments);
    return assignments;
  }

  Assignment edit(std::string_view key, Edit edit) const override {
    const bool inserts = edit == Edit::Insert;
    Assignment made = read_edit(context_, edit, node(key), inserts ? &node("value") : nullptr,
                                inserts ? fields_.find("at") : nullptr);
    if (made.variable != nullptr) note_assignments(key, {&made, 1});
    return made;
  }

  Expression loop(std::string_view key, FunctionRef<void()> read) const override {
    auto made = compile_loop(node(key), context_.local_words, context_, draft_.diagnostics);
    if (!made) return {};
    Expression code = noted(key, std::move(made->code));
    const std::vector<Context::Local> outer = context_.locals;
    context_.locals.insert(context_.locals.end(), made->names.begin(), made->names.end());
    context_.local_words += made->words;
    read();
    context_.local_words -= made->words;
    context_.locals = outer;
    return code;
  }

  void with_other(FunctionRef<void()> read) const override {
    const bool had_other = std::exchange(context_.has_other, true);
    read();
    context_.has_other = had_other;
  }

  const Variable* variable(std::string_view key) const override {
    return is_given(key) ? noted(Role::Variable, key, context_.settable(node(key), kind_.kind))
                         : nullptr;
  }

  Slot remember(std::string_view what) const override {
    const Behaviour& behaviour = context_.behaviour();
    const std::string& owner = sense_.empty() ? behaviour[context_.state].path.text : sense_;
    return kind_.add_word(unused_word_name(owner, what, behaviour.persistent_names));
  }

  std::optional<KindId> kind(std::string_view key) const override {
    return is_given(key) ? context_.find_kind(node(key)) : std::nullopt;
  }

  std::vector<KindId> kinds(std::string_view key) const override {
    std::vector<KindId> found;
    for (const Node& name : fields_.list(key)) {
      if (const auto id = context_.find_kind(name)) found.push_back(*id);
    }
    return found;
  }

  KindChoice kind_choice(std::string_view key, std::string_view assignments_key) const override {
    std::optional<CompiledExpression> value = read_choice_of_kind(context_, node(key), true);
    if (!value) return {};
    std::vector<const Kind*> kinds;
    for (const Name& name : *value->result.type.choices) {
      const Kind* kind = value->result.type.may_be_none
                             ? draft_.game.find_kind(name.text)
                             : read_kind(draft_.game, Node::scalar(name.text, node(key).place),
                                         draft_.diagnostics);
      if (kind != nullptr && kind->id != draft_.game.room) kinds.push_back(kind);
    }
    const auto has = [&](const Kind* kind, const Node& entry) {
      return kind->behaviour.find_variable(entry.key) != nullptr ||
             draft_.game.find_settable_builtin(*kind, entry.key) != nullptr;
    };
    KindChoice choice{Expression{std::move(*value)}};
    for (const Kind* kind : kinds) {
      // An entry that no kind has is left in, to be reported.
      std::vector<Node> entries;
      std::ranges::copy_if(
          fields_.entries(assignments_key), std::back_inserter(entries), [&](const Node& entry) {
            return has(kind, entry) ||
                   (kind == kinds.front() &&
                    std::ranges::none_of(kinds, [&](const Kind* any) { return has(any, entry); }));
          });
      choice.options.push_back({kind->name.key, kind->id, context_.assignments(entries, *kind)});
    }
    return choice;
  }

  KindSet all_kinds() const override {
    return draft_.game.kinds_that([&](const Kind& kind) { return kind.id != draft_.game.room; });
  }

  void allow_rewind(const KindSet& kinds) const override {
    for (const KindId kind : kinds) draft_.game.kinds[index_of(kind)].is_lag_compensated = true;
  }

  void require_team(std::string_view key) const override {
    statecast::require_team(draft_, kind_.kind, node(key).place);
  }

  EventId event(std::string_view key) const override {
    if (!is_given(key)) return EventId::Any;
    const EventId id = context_.event(node(key));
    draft_.game.events[id].sent = node(key).place;
    return noted(Role::Event, key, id);
  }

  EventId emitted_event(std::string_view key, Audience to) const override {
    if (!is_given(key)) return EventId::Any;
    const EventId id = context_.event(node(key));
    draft_.game.events[id].emitted |= to != Audience::Host;
    return id;
  }

  EventTemplate payload(std::string_view key, EventId event) const override {
    // Copied, since compiling a value may add events to the table.
    const auto declared = draft_.game.events.payload(event);
    const std::vector<PayloadField> fields(declared.begin(), declared.end());
    const auto names = names_of(fields, &PayloadField::name);

    EventTemplate made{
        .id = event, .defaults = default_payload(fields), .field_words = words_of(fields)};
    for (const Node& entry : fields_.entries(key)) {
      const auto field = std::ranges::find(fields, entry.key, &PayloadField::name);
      if (field != fields.end()) {
        (field->type.is_collection() ? made.collections : made.values)
            .emplace_back(field->word, context_.expression(entry, {field->type, true}));
        continue;
      }
      draft_.diagnostics.error(
          entry.key_place, R"(event "{}" carries no "{}"{})", draft_.game.events[event].name.text,
          entry.key, names.empty() ? R"(; declare it under "events")" : suggest(entry.key, names));
    }
    std::ranges::sort(made.collections, {}, &std::pair<std::size_t, Expression>::first);
    note_payload(key, made);
    return made;
  }

  Word send_tag(std::string_view key) const override {
    return noted(Role::Number, key, name_key(*kind_.send_ids.insert(text(key)).first));
  }

  Word cancel_tag(std::string_view key) const override {
    kind_.cancel_ids.push_back(node(key));
    return noted(Role::Number, key, name_key(text(key)));
  }

  TravelRequest travel_request() const override {
    const Game& game = draft_.game;
    const auto read = [&](std::string_view key, std::span<const PayloadField> declared,
                          std::string_view what) {
      TravelRequest::Values values;
      for (const Node& entry : fields_.entries(key)) {
        const auto names = names_of(declared, &PayloadField::name);
        if (const auto index = read_choice(entry.key_node(), what, names, draft_.diagnostics))
          values.emplace_back(entry.key, context_.expression(entry, {declared[*index].type, true}));
      }
      return values;
    };
    TravelRequest request{
        .room_parameters = read("parameters", game.parameters, "room parameter"),
        .join_parameters = read("with", game.join_parameters(), "join parameter")};
    if (is_given("room")) request.room = value("room", Type::Text, "");
    if (is_given("to") && game.levels.empty())
      error("to", R"(the game has no "levels" to choose from)");
    if (is_given("to") && !game.levels.empty())
      request.room_parameters.emplace_back("level", value("to", level_type(game), ""));
    if (!request.room && !is_given("to") && !is_given("parameters"))
      error("to", R"(say where to: give "to", "room" or "parameters")");
    return request;
  }

  bool is_in_exchange() const override { return context_.is_in_exchange; }
  Actions reversible_actions(std::string_view key) const override {
    Context inner = noting(Role::Actions, key);
    inner.is_in_exchange = true;
    return read_actions(inner, fields_.list(key));
  }

  Actions actions(std::string_view key) const override {
    Context inner = noting(Role::Actions, key);
    return read_actions(inner, fields_.list(key));
  }

  std::unique_ptr<const Activity> activity(std::string_view key) const override {
    Context inner = noting(Role::Activities, key);
    return is_given(key) ? read_activity(inner, *fields_.find(key)) : nullptr;
  }

  std::vector<std::unique_ptr<const Activity>> activities(std::string_view key) const override {
    std::vector<std::unique_ptr<const Activity>> found;
    Context inner = noting(Role::Activities, key);
    for (const Node& item : fields_.list(key)) {
      if (auto activity = read_activity(inner, item)) found.push_back(std::move(activity));
    }
    if (fields_.list(key).empty()) error(key, "expected at least one activity here");
    return found;
  }

  std::optional<AnimatorStateId> animator_state(std::string_view key) const override try {
    const FoundStates found = find_animator_states(kind_, text(key));
    if (found.destination.type != Destination::Type::State)
      error(key, "this is a machine; name a state inside it");
    const auto word = [&](std::string_view what) {
      return kind_.add_word(
          fmt::format("{} ({} to play)", kind_.kind.animator.layers[found.layer].name.text, what));
    };
    auto& play_request = kind_.kind.animator_rules.layers[found.layer].play_request;
    if (!play_request) play_request = PlayRequest{word("state"), word("fade"), word("offset")};
    note(Role::AnimatorState, key).words = {static_cast<Word>(found.layer),
                                            found.destination.index};
    return AnimatorStateId{found.layer, found.destination.index};
  } catch (const NameError& unknown) {
    error(key, unknown.message);
    return std::nullopt;
  }

  const Variable* animator_flag(std::string_view key, AnimatorFlag flag) const override try {
    return noted(PartArgument::role_of(flag), key, animator_output(context_, flag, text(key)));
  } catch (const NameError& unknown) {
    error(key, unknown.message);
    return nullptr;
  }

  const Variable* output(std::string_view field, const Constant& initial) const override {
    const Name name{field.empty() ? sense_ : fmt::format("{}.{}", sense_, field)};
    return add_variable(
        context_,
        {.name = name, .type = initial.type, .set_by = "a sense", .place = written_.place},
        &initial);
  }

  EventId output_event(std::string_view field) const override {
    return offer_event(draft_, fmt::format("{}.{}", sense_, field), written_.place);
  }

  void show_view_cone(Fixed range, Fixed field_of_view) const override {
    kind_.kind.view_cones.push_back({range, field_of_view});
  }

  void explain_with(const SenseExplainer& explainer) const override {
    if (!sense_.empty()) kind_.kind.sense_explainers.emplace_back(sense_, explainer);
  }

 private:
  bool is_given(std::string_view key) const { return fields_.find(key) != nullptr; }

  PartArgument& note(Role role, std::string_view key) const {
    return call_.arguments.emplace_back(PartArgument{role, std::string{key}});
  }
  template <typename Number>
  Number noted(Role role, std::string_view key, Number number) const {
    note(role, key).words = {static_cast<Word>(number)};
    return number;
  }
  const Variable* noted(Role role, std::string_view key, const Variable* variable) const {
    if (variable != nullptr) noted(role, key, variable->slot);
    return variable;
  }
  Expression noted(std::string_view key, CompiledExpression compiled) const {
    return note(Role::Expression, key).expressions.emplace_back(std::move(compiled));
  }
  void note_assignments(std::string_view key, std::span<const Assignment> assignments) const {
    PartArgument& argument = note(Role::Assignments, key);
    for (const auto& [variable, value] : assignments) {
      if (value.compiled().holder) {
        argument.unsent.emplace_back(variable->name.key, value);
        continue;
      }
      argument.words.push_back(variable->slot);
      argument.expressions.push_back(value);
    }
  }
  /// A default is noted as a constant, so that prediction can leave out those that nothing reads.
  void note_payload(std::string_view key, const EventTemplate& event) const {
    PartArgument& argument = note(Role::Payload, key);
    for (const auto& [word, list] : event.collections)
      argument.unsent.emplace_back(static_cast<Word>(word), list);
    Payload defaults = event.defaults;
    for (const auto& [word, value] : event.values) {
      argument.words.push_back(static_cast<Word>(word));
      argument.expressions.push_back(value);
      for (std::size_t i = word; i < word + value.compiled().result.parts.size(); ++i) {
        if (i < defaults.size()) defaults[i] = 0;
      }
    }
    for (Word word = 0; word < std::ssize(defaults); ++word) {
      if (defaults[word] == 0) continue;
      argument.words.push_back(word);
      argument.expressions.emplace_back(CompiledExpression::of(defaults[word]));
    }
  }
  /// A context in which parts are noted as an argument of this one.
  Context noting(Role role, std::string_view key) const {
    Context inner = context_;
    inner.calls = &note(role, key).calls;
    return inner;
  }

  /// The value under the key, or else an empty one at the place of the whole part.
  const Node& node(std::string_view key) const {
    return is_given(key) ? *fields_.find(key) : absent_;
  }
  Node node(std::string_view key, std::string_view otherwise) const {
    return is_given(key) ? node(key) : Node::scalar(std::string{otherwise}, written_.place);
  }

  /// `Key::holds`, without the brackets of a list.
  std::string_view holds(std::string_view key) const {
    const auto found = std::ranges::find(keys_, key, &Key::name);
    const std::string_view whole = found == keys_.end() ? "" : found->holds;
    return whole.starts_with('[') ? whole.substr(1, whole.size() - 2) : whole;
  }

  Context& context_;
  GameDraft& draft_ = context_.draft;
  KindDraft& kind_ = *context_.kind;
  Node written_;
  Node absent_ = Node::scalar("", written_.place);
  std::vector<Key> keys_;
  Fields fields_;
  std::string sense_;
  PartCall& call_;
};

}  // namespace

std::unique_ptr<Arguments> read_arguments(Context& context, Node written, std::string_view what,
                                          std::span<const Key> keys, std::string sense,
                                          PartCall& call) {
  return std::make_unique<PartArguments>(context, std::move(written), what, keys, std::move(sense),
                                         call);
}

}  // namespace statecast
