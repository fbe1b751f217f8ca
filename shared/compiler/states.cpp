// Gives each state of a behaviour its contents.
#include "compiler/draft.h"

namespace statecast {
namespace {

/// The first source that has `key`, or null: what a state says wins over the file it includes.
const StateSource* first_with(std::span<const StateSource> sources, std::string_view key) {
  for (const StateSource& source : sources) {
    if (source.fields.find(key) != nullptr) return &source;
  }
  return nullptr;
}

void define_initial(const Context& context, const Node* written) {
  Behaviour& behaviour = context.behaviour();
  State& state = behaviour[context.state];
  const bool has_initial = state.is_history() || state.type == State::Type::Compound;
  const StateId within = state.is_history() ? state.parent : context.state;
  const State& parent = behaviour[within];
  if (written != nullptr && !has_initial) {
    context.diagnostics().error(written->key_place, "{}, so it has no \"initial\"",
                                state.is_leaf() ? "this has no states inside it"
                                                : "all the states of a parallel one start");
    return;
  }
  if (!has_initial) return;
  if (parent.children.empty()) {
    return context.diagnostics().error(state.place, "a history needs states beside it to remember");
  }

  const auto will_do = [&](StateId id) {
    const bool is_sibling_history = behaviour[id].is_history() && behaviour[id].parent == within;
    return behaviour.is_below(id, within) && !(state.is_history() && is_sibling_history);
  };
  if (written != nullptr) {
    state.initial = read_targets(context, read_list(*written));
    if (!std::ranges::all_of(state.initial, will_do)) {
      context.diagnostics().error(written->place, "\"initial\" must name a state inside \"{}\"",
                                  parent.name);
      state.initial.clear();
    }
  } else if (state.is_history()) {
    state.initial = parent.type == State::Type::Parallel ? parent.children : parent.initial;
  }
  if (state.initial.empty() || !std::ranges::all_of(state.initial, will_do)) {
    state.initial = {parent.children.front()};
  }
}

/// The first ")" from `start` on that is not in quotes, or the end.
std::size_t find_closing_bracket(std::string_view text, std::size_t start) {
  char quote = '\0';
  for (std::size_t i = start; i < text.size(); ++i) {
    if (quote != '\0') {
      if (text[i] == quote) quote = '\0';
    } else if (text[i] == ')') {
      return i;
    } else if (text[i] == '`' || text[i] == '\'' || text[i] == '"') {
      quote = text[i];
    }
  }
  return text.size();
}

/// As `hash_of`, but without what is inside each "in(...)".
Hash hash_without_states(const Node& node) {
  constexpr std::string_view test = "in";
  std::string text = node.text;
  for (auto at = text.find(test); at != std::string::npos; at = text.find(test, at + 1)) {
    const std::size_t open = text.find_first_not_of(" \t\n", at + test.size());
    if (open != std::string::npos && text[open] == '(' &&
        (at == 0 || !is_word_character(text[at - 1])))
      text.erase(open, find_closing_bracket(text, open) - open);
  }
  Hash hash = combine(name_key(node.key), name_key(text));
  for (const Node& item : node.items) hash = combine(hash, hash_without_states(item));
  return hash;
}

void define_activity(Context& context, const Node& node) {
  auto activity = read_activity(context, node);
  State& state = context.behaviour()[context.state];
  if (!activity) return;
  context.note_activity_text(node);
  for (const std::string& word : activity->memory()) {
    state.frame_names.emplace_back(fmt::format("{} (do.{})", state.path.text, word));
  }
  state.activity_words = static_cast<Slot>(state.frame_names.size());
  state.activity = std::move(activity);
}

void define_rates(Context context, std::span<const Node> entries) {
  State& state = context.behaviour()[context.state];
  context.constants_read = &state.activity_hash;
  for (const Node& entry : entries) {
    context.note_activity_text(entry);
    const Variable* variable = context.settable(entry.key_node(), context.kind->kind);
    if (variable != nullptr && !variable->has_rate && variable->set_by.empty()) {
      context.diagnostics().error(entry.key_place,
                                  R"(only a float under "variables" can have a rate)");
    }
    state.rates.push_back({variable, context.expression(entry, {Type::Float, true}),
                           static_cast<Slot>(state.frame_names.size())});
    state.frame_names.emplace_back(
        unused_word_name(state.path.text, "rate of " + entry.key, state.frame_names));
  }
}

void warn_of_idle_keys(Diagnostics& diagnostics, const State& state, const Fields& fields) {
  if (state.type == State::Type::Leaf && fields.flag("parallel")) {
    diagnostics.warning(
        fields.find("parallel")->key_place,
        R"("parallel" does nothing here, with no "states" inside; for activities, write do: {{ parallel: [...] }})");
  }
  const Node* run = fields.find("initial_run");
  if (run != nullptr && (state.type == State::Type::Leaf || state.type == State::Type::Parallel)) {
    diagnostics.warning(
        run->key_place,
        R"("initial_run" never runs here, with no initial state to choose; use "enter")");
  }
}

void define_visibility(GameDraft& draft, const Behaviour& behaviour, State& state,
                       const StateSource* own) {
  if (state.parent != StateId::None) state.visible_to = behaviour[state.parent].visible_to;
  const Node* node = own == nullptr || own->is_file ? nullptr : own->fields.find("visible_to");
  if (const auto choice = node != nullptr ? draft.choice(*node, grammar::visibility) : std::nullopt)
    state.visible_to = std::max(state.visible_to, static_cast<Visibility>(*choice));
  if (state.blocks && state.visible_to != Visibility::All)
    draft.diagnostics.error(state.place,
                            "a state that blocks cannot be hidden: clients collide with it");
}

void warn_of_idle_cancels(Diagnostics& diagnostics, const KindDraft& kind) {
  const std::vector known(kind.send_ids.begin(), kind.send_ids.end());
  for (const Node& id : kind.cancel_ids) {
    if (kind.send_ids.contains(id.text)) continue;
    diagnostics.warning(id.place, R"(this cancels nothing: no "send" here has the id "{}"{})",
                        id.text, suggest(id.text, known));
  }
}

void define_state(GameDraft& draft, KindDraft& kind, StateId id) {
  Behaviour& behaviour = kind.kind.behaviour;
  State& state = behaviour[id];
  const std::vector<StateSource>& sources = kind.sources[index_of(id)];
  StateDraft& noted = kind.states[index_of(id)];
  const StateSource* starting = first_with(sources, "initial");
  define_initial(Context{draft, nullptr, &kind, id},
                 starting == nullptr ? nullptr : starting->fields.find("initial"));

  // The activity comes first, since its memory starts the frame.
  if (const StateSource* doing = first_with(sources, "do")) {
    Context context{draft, doing->tuning, &kind, id};
    context.sets = &state.sets;
    context.constants_read = &state.activity_hash;
    context.calls = &noted.activity;
    define_activity(context, *doing->fields.find("do"));
  }
  for (const StateSource& source : sources) {
    Context context{draft, source.tuning, &kind, id};
    define_rates(context, source.fields.entries("rates"));
    context.sets = &state.sets;
    const auto append = [&](Actions& actions, PartCalls& calls, std::string_view key) {
      context.calls = &calls;
      std::ranges::move(read_actions(context, source.fields.list(key)).list,
                        std::back_inserter(actions.list));
    };
    append(state.enter, noted.enter, "enter");
    append(state.update, noted.update, "update");
    append(state.exit, noted.exit, "exit");
    append(state.initial_run, noted.initial_run, "initial_run");
    warn_of_idle_keys(draft.diagnostics, state, source.fields);
    define_transitions(context, source.fields.list("transitions"));
    const Node* transitions = source.fields.find("transitions");
    state.is_terminal |=
        transitions != nullptr && transitions->is_list() && transitions->items.empty();
    state.keep_apart = context.number(source.fields.find("keep_apart"), state.keep_apart,
                                      Fixed::ratio(1, 10), Fixed::from_int(20));
    behaviour.keeps_apart |= state.keep_apart > Fixed{};
    state.noticeable &= source.fields.flag("noticeable", true);
    state.blocks |= source.fields.flag("blocks");
    behaviour.blocks |= state.blocks;
    context.constants = &noted.constants;
    if (!source.is_file) state.min_time = context.duration(source.fields.find("min_time"));
  }
  define_visibility(draft, behaviour, state, sources.empty() ? nullptr : &sources.front());
  if (state.visible_to == Visibility::Team) require_team(draft, kind.kind, state.place);
  behaviour.has_min_times |= state.min_time > 0;
}

/// Names the events that a final state raises: its parent's, and those of parallel states above.
void name_done_events(GameDraft& draft, Behaviour& behaviour, const State& final_state) {
  if (behaviour[final_state.parent].type == State::Type::Parallel) {
    return draft.diagnostics.error(
        final_state.place,
        "a final state goes inside a region of a parallel state, not beside one");
  }
  for (StateId id = final_state.parent; id != StateId::Root; id = behaviour[id].parent) {
    State& state = behaviour[id];
    if (id != final_state.parent && state.type != State::Type::Parallel) break;
    state.done_event = completion_event(draft, behaviour, id);
    if (state.done_event) draft.game.events[*state.done_event].sent = final_state.place;
  }
}

}  // namespace

void Context::note_activity_text(const Node& node) const {
  State& own = behaviour()[state];
  own.activity_hash = combine(own.activity_hash, hash_without_states(node));
  own.activity_text_hash = combine(own.activity_text_hash, hash_of(node));
}

void define_states(GameDraft& draft, KindDraft& kind) {
  Behaviour& behaviour = kind.kind.behaviour;
  kind.states.resize(behaviour.states.size());
  for (std::size_t i = 0; i < behaviour.states.size(); ++i) {
    define_state(draft, kind, static_cast<StateId>(i));
    const State& state = behaviour.states[i];
    if (state.type == State::Type::Final) name_done_events(draft, behaviour, state);
  }
  warn_of_idle_cancels(draft.diagnostics, kind);
}

std::optional<EventId> completion_event(GameDraft& draft, const Behaviour& behaviour, StateId id) {
  const State& state = behaviour[id];
  const bool is_unique =
      std::ranges::count(std::span{behaviour.states}.subspan(1), state.name, &State::name) == 1;
  return draft.game.events.add(std::string{completion_prefix} +
                               (is_unique ? state.name : state.path.text));
}

}  // namespace statecast
