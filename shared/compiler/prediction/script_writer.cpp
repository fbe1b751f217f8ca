// Writes the prediction script. The game is compiled again with every other kind replaced by a
// stub, and the files that this opens are the files that the players need.
#include <cctype>

#include "compiler/prediction/script.h"

namespace statecast {
namespace {

constexpr std::string_view stub_prefix = "(kind) ";

using IsMentioned = FunctionRef<bool(std::string_view)>;

void keep_only(Node& map, std::initializer_list<std::string_view> keys) {
  std::erase_if(map.items,
                [&](const Node& item) { return std::ranges::count(keys, item.key) == 0; });
}

Node choices_of(const Type& type) {
  Node list = Node::list();
  for (const Name& choice : *type.choices) list.add(Node::scalar(choice.text));
  return list;
}

Node name_of(const Type& type) {
  const bool is_route = type.choices && type.choices->empty();
  return Node::scalar(is_route ? "route" : type_names()[type.base]);
}

/// The states inside `id`, by name alone.
Node outline_of(const Behaviour& behaviour, StateId id, IsMentioned is_wanted) {
  Node states = Node::map();
  for (std::size_t i = index_of(id) + 1; i < index_of(behaviour[id].end);
       i = index_of(behaviour.states[i].end)) {
    Node inner = outline_of(behaviour, static_cast<StateId>(i), is_wanted);
    if (!inner.items.empty() || is_wanted(behaviour.states[i].name))
      states.set(behaviour.states[i].name, std::move(inner));
  }
  Node state = Node::map();
  if (!states.items.empty()) state.set("states", std::move(states));
  return state;
}

/// A stub: a behaviour that does nothing, and declares what the players' files may read.
Node stub_for(const Kind& kind, bool is_room, IsMentioned is_mentioned) {
  // The room's states are asked about by number, so it needs them all.
  Node file = outline_of(kind.behaviour, StateId::Root,
                         [&](std::string_view name) { return is_room || is_mentioned(name); });
  file.set("behaviour", Node::scalar(kind.name.text));
  if (kind.behaviour.blocks) file.set("blocks", Node::scalar("true"));
  Node& variables = file.set("variables", Node::map());
  for (const Variable& variable : kind.behaviour.variables) {
    if (!is_mentioned(variable.name.text)) continue;
    Node& declaration = variables.set(variable.name.text, Node::map());
    declaration.set("type", name_of(variable.type));
    if (variable.type.has_choices()) declaration.set("choices", choices_of(variable.type));
  }
  return file;
}

Node events_of(const Game& game, IsMentioned is_mentioned) {
  Node events = Node::map();
  for (const EventTable::Entry& event : game.events.entries()) {
    if (event.payload.empty() || !is_mentioned(event.name.text)) continue;
    Node& fields = events.set(event.name.text, Node::map());
    for (const PayloadField& field : event.payload)
      fields.set(field.name,
                 field.type.has_choices() ? choices_of(field.type) : name_of(field.type));
  }
  // A choice can be named without whatever declares it.
  std::set<std::string> choices;
  const auto note_choices = [&](const Type& type) {
    for (const std::string& choice : choice_names(type)) {
      if (is_mentioned(choice)) choices.insert(choice);
    }
  };
  for (const EventTable::Entry& event : game.events.entries()) {
    for (const PayloadField& field : event.payload) note_choices(field.type);
  }
  for (const Kind& kind : game.kinds) {
    for (const Variable& variable : kind.behaviour.variables) note_choices(variable.type);
  }
  if (!choices.empty())
    events.set("(choices)", Node::map())
        .set("of", choices_of(Type::enumeration(std::vector(choices.begin(), choices.end()))));
  return events;
}

/// Keeps the solids and the points. Of the entities, it keeps only their ids and blockers.
void redact_level(Node& level, IsMentioned is_mentioned) {
  if (!is_mentioned("route"))
    std::erase_if(level.items, [](const Node& item) { return item.key == "routes"; });
  Node* entities = level.find("entities");
  if (entities == nullptr) return;
  for (std::size_t number = 0; Node & entity : entities->items) {
    if (!is_mentioned(entity.key)) entity.key = fmt::format("({})", ++number);
    keep_only(entity, {"kind", "at", "yaw", "blocker"});
    if (entity.find("blocker") != nullptr) continue;
    keep_only(entity, {"kind"});
    entity.set("at", Node::scalar("anywhere"));
  }
}

/// Whether `text` has `name` as a whole word.
bool mentions(std::string_view text, std::string_view name) {
  const auto is_in_word = [&](std::size_t i) {
    return i < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] == '_');
  };
  for (std::size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    if (!is_in_word(at - 1) && !is_in_word(at + name.size())) return true;
  }
  return false;
}

Node redact_game(Node document, const Game& game, std::span<const KindId> playable) {
  keep_only(document,
            {"game", "settings", "parameters", "tuning", "level", "inputs", "room", "kinds"});
  for (const Kind& kind : game.kinds) {
    Node& parent = kind.id == game.room ? document : *document.find("kinds");
    if (std::ranges::count(playable, kind.id) > 0) {
      keep_only(*parent.find(kind.name.text), {"behaviour", "tuning"});
    } else {
      parent.set(kind.name.text, Node::scalar(std::string{stub_prefix} + kind.name.text));
    }
  }
  return document;
}

void gather_text(const Node& node, std::string& text) {
  text += node.key + '\n' + node.text + '\n';
  for (const Node& item : node.items) gather_text(item, text);
}

class ScriptWriter {
 public:
  ScriptWriter(const Node& document, const Game& game, const LevelBaker& baker) : game_(game) {
    for (const Placement& placement : game.players->placements) playable_.push_back(placement.kind);
    script_.documents.push_back({.root = redact_game(document, game, playable_)});
    script_.fingerprint = fingerprint_of(game, playable_);
    if (const Node* level = document.find("level");
        level != nullptr && level->find("mesh") != nullptr)
      script_.mesh = baker.read_mesh(*level->find("mesh"));
    for (const std::string_view extension : game.extensions) {
      constexpr std::string_view action = "action ";
      if (extension.starts_with(action))
        script_.skipped_actions.emplace_back(extension.substr(action.size()));
    }
  }

  /// Errors in the players' files keep their places.
  void gather_files(const Documents& documents, Diagnostics& diagnostics) {
    const auto anything = [](std::string_view) { return true; };
    Node game = script_.documents.front().root;
    game.set("events", events_of(game_, anything));
    if (Node* level = game.find("level")) redact_level(*level, anything);
    std::deque<Node> stubs;
    const Documents open = [&](const Node& reference) {
      if (reference.text.starts_with(stub_prefix)) {
        const Kind& kind = *game_.find_kind(reference.text.substr(stub_prefix.size()));
        return &std::as_const(stubs.emplace_back(stub_for(kind, kind.id == game_.room, anything)));
      }
      const Node* file = documents(reference);
      if (file != nullptr) note(reference, *file);
      return file;
    };
    compile_game(game, open, {}, vocabulary_skipping(script_.skipped_actions), diagnostics,
                 baker_without_paths(script_.mesh));
  }

  void add_mentioned_names() {
    std::string text;
    for (const Script::Document& document : std::span{script_.documents}.subspan(1))
      gather_text(document.root, text);
    const auto is_mentioned = [&](std::string_view name) { return mentions(text, name); };
    Node& game = script_.documents.front().root;
    game.set("events", events_of(game_, is_mentioned));
    if (Node* level = game.find("level")) redact_level(*level, is_mentioned);
    for (const Kind& kind : game_.kinds) {
      if (std::ranges::count(playable_, kind.id) > 0) continue;
      script_.documents.push_back({0, std::string{stub_prefix} + kind.name.text,
                                   stub_for(kind, kind.id == game_.room, is_mentioned)});
    }
  }

  /// Compiles the script as a client will, and compares the fingerprints.
  bool check(Diagnostics& diagnostics) const {
    const auto compiled = compile_script(script_, diagnostics);
    return compiled && fingerprint_of(*compiled, playable_) == script_.fingerprint;
  }

  const Script& script() const { return script_; }

 private:
  void note(const Node& reference, const Node& file) {
    const auto parent = numbers_.find(std::string{reference.place.file_name()});
    Script::Document document{parent == numbers_.end() ? 0 : parent->second, reference.text};
    if (!references_.emplace(document.parent, document.reference).second) return;
    const auto [number, is_new] =
        numbers_.try_emplace(std::string{file.place.file_name()}, script_.documents.size());
    document.root = is_new ? file : Node::scalar(std::to_string(number->second));
    script_.documents.push_back(std::move(document));
  }

  const Game& game_;
  std::vector<KindId> playable_;
  Script script_;
  std::map<std::string, std::size_t> numbers_;  ///< Of the documents, by file.
  std::set<std::pair<std::size_t, std::string>> references_;
};

}  // namespace

std::shared_ptr<const Script> write_script(const Node& document, const Game& game,
                                           const Documents& documents, const LevelBaker& baker,
                                           Diagnostics& diagnostics) {
  ScriptWriter writer{document, game, baker};
  Diagnostics trial;
  writer.gather_files(documents, trial);
  if (trial.ok()) writer.add_mentioned_names();
  if (trial.ok() && writer.check(trial)) return std::make_shared<Script>(writer.script());
  diagnostics.error(
      document.find("players")->find("predict")->key_place,
      "clients cannot predict these players, as they have only the built-in activities and senses: "
      "{}",
      trial.ok() ? "an action keeps words of its own" : to_string(trial.errors().front()));
  return nullptr;
}

}  // namespace statecast
