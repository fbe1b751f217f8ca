// Declares named expressions and named actions: of the game, of its libraries, and of each kind.
#include "compiler/draft.h"
#include "compiler/expression/lexer.h"

namespace statecast {
namespace {

/// Reads `name`, or `name(a, b)`. Null after an error.
std::shared_ptr<const Definition> read_definition(GameDraft& draft, const Node& entry,
                                                  std::shared_ptr<const Tuning> tuning) {
  Definition definition{.body = entry, .tuning = std::move(tuning)};
  try {
    Lexer lexer{entry.key};
    const auto name = [&] {
      const Token token = lexer.take();
      if (token.kind != Token::Kind::Name || token.text.find('.') != std::string_view::npos)
        throw SyntaxError{};
      return std::string{token.text};
    };
    definition.name = name();
    if (lexer.accept("(") && !lexer.accept(")")) {
      do {
        definition.parameters.push_back(name());
      } while (lexer.accept(","));
      if (!lexer.accept(")")) throw SyntaxError{};
    }
    if (lexer.peek().kind != Token::Kind::End) throw SyntaxError{};
  } catch (const SyntaxError&) {
    draft.diagnostics.error(
        entry.key_place,
        R"x(expected a name, with any parameters after it, as in "halved(n)"; inside {{ }}, put that in quotes)x");
    return nullptr;
  }

  const auto is_allowed = [&](const std::string& name) {
    return check_value_name(draft, {.key = name, .key_place = entry.key_place}, "this");
  };
  const std::vector<std::string>& parameters = definition.parameters;
  if (!is_allowed(definition.name) || !std::ranges::all_of(parameters, is_allowed)) return nullptr;
  if (std::set(parameters.begin(), parameters.end()).size() < parameters.size())
    draft.diagnostics.error(entry.key_place, "two parameters have the same name");
  return std::make_shared<const Definition>(std::move(definition));
}

void report_clash(GameDraft& draft, const Definition& definition, const Place& other) {
  draft.diagnostics.error(definition.body.key_place, "\"{}\" is already declared at {}",
                          definition.name, to_string(other));
}

void declare_shared(GameDraft& draft, const Fields& file,
                    const std::shared_ptr<const Tuning>& tuning) {
  for (const auto& [key, all] :
       {std::pair{"define", &draft.game.definitions}, {"actions", &draft.actions}}) {
    for (const Node& entry : file.entries(key)) {
      const auto definition = read_definition(draft, entry, tuning);
      if (!definition) continue;
      const auto [kept, is_new] = all->emplace(definition->name, definition);
      if (!is_new) report_clash(draft, *definition, kept->second->body.key_place);
      // A game is not expected to use all of a library.
      if (!tuning) draft.own_definitions[to_string(entry.key_place)] = definition;
    }
  }
}

void each_library(GameDraft& draft, const Fields& game, FunctionRef<void(const Fields&)> visit) {
  for (const Node& reference : game.list("libraries")) {
    if (const Node* document = draft.open(reference))
      visit(draft.fields(*document, grammar::library));
  }
}

/// An outer file's definition wins, so a variant can replace one.
void declare_own(GameDraft& draft, KindDraft& kind, std::string_view key, Definitions& all) {
  std::map<const Tuning*, std::shared_ptr<const Tuning>> tunings;
  std::map<std::string, Declaration> ruling;
  for (Declaration declaration : declarations_of(kind, key)) {
    std::shared_ptr<const Tuning>& tuning = tunings[declaration.tuning];
    if (!tuning) tuning = std::make_shared<const Tuning>(*declaration.tuning);
    const auto definition = read_definition(draft, *declaration.entry, tuning);
    if (!definition) continue;
    const auto [earlier, is_new] = ruling.emplace(definition->name, declaration);
    if (is_new) {
      all[definition->name] = definition;
      draft.own_definitions[to_string(declaration.entry->key_place)] = definition;
      continue;
    }
    declaration.earlier = &earlier->second;
    if (declaration.tuning == earlier->second.tuning) {
      report_clash(draft, *definition, earlier->second.entry->key_place);
    } else if (!kind.kind.behaviour.is_within(declaration.state, earlier->second.state) &&
               !repeats_earlier(declaration)) {
      report_disagreement(declaration, draft.diagnostics);
    }
  }
}

}  // namespace

void declare_game_definitions(GameDraft& draft, const Fields& game) {
  declare_shared(draft, game, nullptr);
  static const auto no_tuning = std::make_shared<const Tuning>();
  each_library(draft, game,
               [&](const Fields& library) { declare_shared(draft, library, no_tuning); });
}

void declare_library_events(GameDraft& draft, const Fields& game) {
  each_library(draft, game,
               [&](const Fields& library) { declare_events(draft, library.entries("events")); });
}

void declare_definitions(GameDraft& draft, KindDraft& kind) {
  Behaviour& behaviour = kind.kind.behaviour;
  declare_own(draft, kind, "define", behaviour.definitions);
  declare_own(draft, kind, "actions", kind.actions);
  for (const auto& [name, definition] : behaviour.definitions) {
    if (!definition->parameters.empty()) continue;
    if (const Variable* variable = behaviour.find_variable(name))
      report_clash(draft, *definition, variable->place);
    if (definition->tuning->values.contains(name) || draft.tuning.values.contains(name)) {
      draft.diagnostics.error(definition->body.key_place,
                              "\"{}\" is already the name of a constant", name);
    }
  }
}

void warn_of_unused_definitions(GameDraft& draft) {
  for (const auto& [place, definition] : draft.own_definitions) {
    if (draft.used_definitions.contains(place)) continue;
    draft.diagnostics.warning(definition->body.key_place,
                              "nothing uses \"{}\", so it has not been checked", definition->name);
  }
}

}  // namespace statecast
