// Builds a behaviour's tree of states, following includes.
#include "compiler/draft.h"

namespace statecast {
namespace {

class TreeBuilder {
 public:
  TreeBuilder(GameDraft& draft, KindDraft& kind) : draft_(draft), kind_(kind) {}

  void build(const Node& file, std::span<const Node> tuning) {
    std::vector<StateSource> sources;
    include(sources, file, tuning, nullptr, {});
    const Place place = open_files_.empty() ? file.place : open_files_.front()->place;
    add_state({.name = kind_.kind.name.text, .path = Name{""}, .place = place}, std::move(sources),
              0);
  }

 private:
  /// Adds a file, and those that it is a variant of. `with` is written where `scope` is the tuning,
  /// and gives way to `overrides`, which come from further out.
  void include(std::vector<StateSource>& sources, const Node& reference, std::span<const Node> with,
               const Tuning* scope, Tuning overrides) {
    for (const Node& entry : with) {
      const auto value = Context{draft_, scope}.constant(entry, {});
      overrides.values.emplace(entry.key, value.value_or(Constant{Type::Int, {1}}));
    }
    // A variant's own tuning stands in for the constants of the same names.
    if (!sources.empty() && sources.back().is_file) {
      overrides.values.insert(scope->values.begin(), scope->values.end());
    }
    const std::size_t first = sources.size();
    add_file(sources, reference, std::move(overrides));
    if (sources.size() == first) return;

    std::vector<std::string> known;
    for (const StateSource& source : std::span{sources}.subspan(first)) {
      for (const auto& [name, value] : source.tuning->values) known.push_back(name);
    }
    for (const Node& entry : with) {
      if (std::ranges::find(known, entry.key) != known.end()) continue;
      draft_.diagnostics.error(entry.key_place, "the behaviour has no tuning named \"{}\"{}",
                               entry.key, suggest(entry.key, known));
    }
  }

  void add_file(std::vector<StateSource>& sources, const Node& reference, Tuning overrides) {
    const Node* document = draft_.open(reference);
    if (document == nullptr) return;
    if (const auto again = std::ranges::find(open_files_, document); again != open_files_.end()) {
      std::string cycle;
      for (const Node* file : std::span{again, open_files_.end()}) {
        cycle += fmt::format("{} -> ", file->place.file_name());
      }
      draft_.diagnostics.error(reference.place, "these files include each other without end: {}{}",
                               cycle, document->place.file_name());
      return;
    }
    open_files_.push_back(document);
    Tuning& tuning = draft_.file_tunings.emplace_back();
    const StateSource source{draft_.fields(*document, grammar::behaviour), &tuning, true};
    source.fields.text("behaviour");
    read_tuning(source.fields.entries("tuning"), overrides, Context{draft_}, tuning);
    if (draft_.index != nullptr)
      draft_.index->tuning[kind_.kind.name.text].insert(tuning.values.begin(), tuning.values.end());
    std::erase_if(overrides.values,
                  [&](const auto& entry) { return tuning.values.contains(entry.first); });
    add_source(sources, source, std::move(overrides));
  }

  void add_source(std::vector<StateSource>& sources, const StateSource& source,
                  Tuning overrides = {}) {
    sources.push_back(source);
    if (const Node* included = source.fields.find("include")) {
      include(sources, *included, source.fields.entries("with"), source.tuning,
              std::move(overrides));
    } else if (const Node* with = source.fields.find("with")) {
      draft_.diagnostics.error(with->key_place, R"("with" needs an "include" beside it)");
    }
  }

  void add_state(State state, std::vector<StateSource> sources, std::size_t depth) {
    const auto id = static_cast<StateId>(behaviour_.states.size());
    behaviour_.states_by_key[state.path.key] = id;
    behaviour_.states.push_back(std::move(state));
    kind_.sources.push_back(sources);
    for (const StateSource& source : sources) {
      for (const Node& child : source.fields.entries("states"))
        add_child(id, child, source, depth + 1);
    }
    behaviour_[id].end = static_cast<StateId>(behaviour_.states.size());
    behaviour_[id].type = type_of(behaviour_[id], sources);
    if (const StateId parent = behaviour_[id].parent; parent != StateId::None) {
      (behaviour_[id].is_history() ? behaviour_[parent].histories : behaviour_[parent].children)
          .push_back(id);
    }
  }

  void add_child(StateId parent, const Node& node, const StateSource& within, std::size_t depth) {
    const std::string& above = behaviour_[parent].path.text;
    Name path{above.empty() ? node.key : above + "/" + node.key};
    if (!draft_.check_name(node, "a state") || !fits_limits(node, path, depth)) return;

    if (draft_.index != nullptr)
      draft_.index->states.push_back({kind_.kind.name.text, path.text, node.key_place});
    const std::size_t files_before = open_files_.size();
    std::vector<StateSource> sources;
    add_source(sources, {draft_.fields(node, grammar::state), within.tuning});
    add_state(
        {.parent = parent, .name = node.key, .path = std::move(path), .place = node.key_place},
        std::move(sources), depth);
    open_files_.resize(files_before);
  }

  bool fits_limits(const Node& node, const Name& path, std::size_t depth) const {
    Diagnostics& diagnostics = draft_.diagnostics;
    if (node.key.find('/') != std::string::npos) {
      diagnostics.error(node.key_place, "a state's name cannot have \"/\", which joins a path");
    } else if (const auto twin = behaviour_.states_by_key.find(path.key);
               twin != behaviour_.states_by_key.end()) {
      diagnostics.error(node.key_place, "\"{}\" is already a state here, from {}", node.key,
                        to_string(behaviour_[twin->second].place));
    } else if (depth > limits::state_depth) {
      diagnostics.error(node.key_place, "states nest at most {} deep", limits::state_depth);
    } else if (behaviour_.states.size() >= limits::states) {
      diagnostics.error(behaviour_.states.front().place, "a behaviour may have at most {} states",
                        limits::states);
    } else {
      return true;
    }
    return false;
  }

  State::Type type_of(const State& state, std::span<const StateSource> sources) const {
    if (sources.empty()) return State::Type::Leaf;
    const StateSource& own = sources.front();
    if (const Node* history = own.is_file ? nullptr : own.fields.find("history")) {
      refuse_other_keys(own, "a history", {"history", "initial", "initial_run"});
      const bool deep = draft_.choice(*history, grammar::history) && history->text == "deep";
      return deep ? State::Type::DeepHistory : State::Type::ShallowHistory;
    }
    if (!own.is_file && own.fields.flag("final")) {
      refuse_other_keys(
          own, "a final state",
          {"final", "enter", "exit", "noticeable", "blocks", "min_time", "visible_to"});
      return State::Type::Final;
    }
    if (state.children.empty()) return State::Type::Leaf;
    const bool parallel = std::ranges::any_of(
        sources, [](const StateSource& s) { return s.fields.flag("parallel"); });
    return parallel ? State::Type::Parallel : State::Type::Compound;
  }

  void refuse_other_keys(const StateSource& source, std::string_view what,
                         std::initializer_list<std::string_view> allowed) const {
    for (const Key& key : grammar::state.keys) {
      const Node* value = source.fields.find(key.name);
      if (value != nullptr && std::ranges::find(allowed, key.name) == allowed.end()) {
        draft_.diagnostics.error(value->key_place, "{} cannot have \"{}\"", what, key.name);
      }
    }
  }

  GameDraft& draft_;
  KindDraft& kind_;
  Behaviour& behaviour_ = kind_.kind.behaviour;
  std::vector<const Node*> open_files_;  ///< The chain of includes that led here.
};

}  // namespace

void declare_states(GameDraft& draft, KindDraft& kind, const Node& file,
                    std::span<const Node> tuning) {
  TreeBuilder{draft, kind}.build(file, tuning);
}

}  // namespace statecast
