// Reads the type of a variable, of an event's value, or of a table's column.
#include "compiler/draft.h"

namespace statecast {
namespace {

Type optional_enum(Type type) {
  type.may_be_none = true;
  return type;
}

Type read_enum(GameDraft& draft, std::span<const Node> choices, const Place& place) {
  std::vector<std::string> names;
  for (const Node& choice : choices) {
    const std::string name = read_text(choice, draft.diagnostics).value_or("");
    if (std::ranges::find(names, name) != names.end())
      draft.diagnostics.error(choice.place, "\"{}\" is listed twice", name);
    names.push_back(name);
    draft.game.choices.insert(name);
  }
  if (names.empty()) draft.diagnostics.error(place, "an enum needs \"choices\": its values");
  return Type::enumeration(names);
}

/// An element, a key or a record's field.
Type read_member(Context& context, const Node& node) {
  Type type = read_value_type(context, node);
  if (!type.is_trigger() && !type.is_collection()) return type;
  context.diagnostics().error(node.place, "a list, a map or a record cannot hold {}",
                              type.is_trigger() ? "a trigger" : "a list or a map");
  return {};
}

Type read_record(Context& context, const Node& node) {
  GameDraft& draft = context.draft;
  std::vector<Field> fields;
  for (const Node& item : node.items) {
    draft.check_name(item, "a field");
    fields.push_back({item.key, read_member(context, item)});
    if (fields.back().type.base == Type::Record)
      draft.diagnostics.error(item.place, "a record cannot hold another record");
  }
  Type record = Type::record(std::move(fields));
  if (record.words() > 0 && record.words() <= limits::value_words) return record;
  draft.diagnostics.error(node.place,
                          "a record takes 1 to {} words: a vector takes 3, text 1 for every 7 "
                          "bytes, and the rest 1",
                          limits::value_words);
  return {};
}

Type read_collection(Context& context, const Fields& fields, const Node& name) {
  GameDraft& draft = context.draft;
  const bool is_map = name.text == "map";
  const Node* of = fields.find("of");
  const Node* key = fields.find("key");
  if (of == nullptr || fields.find("max") == nullptr || (is_map && key == nullptr)) {
    draft.diagnostics.error(
        name.place, R"(a {0} needs {1}"of" and "max", as in {{ type: {0}, {2}of: int, max: 40 }})",
        name.text, is_map ? R"("key", )" : "", is_map ? "key: entity, " : "");
    return Type::list({}, 1);
  }
  const std::size_t most = index_of(context.integer(fields.find("max"), 1, 1, limits::elements));
  const Type element = read_member(context, *of);
  Type type =
      is_map ? Type::map(read_member(context, *key), element, most) : Type::list(element, most);
  if (is_map &&
      (type.key().is_fixed_point() || type.key().is_truth() || type.key().base == Type::Record))
    draft.diagnostics.error(key->place, "a map's key is an int, an enum, a row, an entity or text");
  if (type.stride() > limits::value_words || type.stride() * most > limits::collection_words) {
    draft.diagnostics.error(name.place,
                            "this {} could take {} elements of {} words; an element takes at most "
                            "{} words, and all of them {}",
                            name.text, most, type.stride(), limits::value_words,
                            limits::collection_words);
    return Type::list({}, 1);
  }
  return type;
}

Type narrowed(GameDraft& draft, std::span<const Node> kinds) {
  const std::vector<std::string> known = choice_names(draft.game.kind_type);
  auto names = std::make_shared<std::vector<Name>>();
  for (const Node& kind : kinds) {
    if (read_choice(kind, "kind", known, draft.diagnostics)) names->emplace_back(kind.text);
  }
  Type type = Type::Entity;
  if (!names->empty()) type.kinds = std::move(names);
  return type;
}

}  // namespace

Type level_type(const Game& game) { return optional_enum(Type::enumeration(game.levels)); }

Type read_type(Context& context, const Node& node) {
  GameDraft& draft = context.draft;
  if (node.is_list()) return read_enum(draft, node.items, node.place);
  if (node.is_map()) return read_record(context, node);
  if (const Table* table = draft.game.find_table(node.text)) return Type::row(*table);
  std::vector<std::string> known = grammar::type.words;
  for (const Table& table : draft.game.tables) known.push_back(table.name);
  const auto index = read_choice(node, "type", known, draft.diagnostics);
  if (!index) return Type::Float;
  if (*index == Type::Enum) return read_enum(draft, {}, node.place);
  if (*index <= Type::Text) return static_cast<Type::Base>(*index);
  if (node.text == "route") return draft.route_type;
  if (node.text == "kind") return optional_enum(draft.game.kind_type);
  if (node.text == "level") return level_type(draft.game);
  const Node bare = Node::map(node.place);
  return read_collection(context, draft.fields(bare, {"", "", grammar::member.keys.subspan(1)}),
                         node);
}

Type read_type(Context& context, const Fields& fields) {
  GameDraft& draft = context.draft;
  const Node* node = fields.find("type");
  if (node == nullptr) return {};
  const std::string& name = node->text;
  const auto allow = [&](std::string_view key, bool is_allowed, std::string_view who) {
    if (const Node* given = fields.find(key); given != nullptr && !is_allowed)
      draft.diagnostics.error(given->key_place, "only {} can have \"{}\"", who, key);
  };
  allow("choices", name == "enum", "an enum");
  allow("of", name == "list" || name == "map", "a list or a map");
  allow("key", name == "map", "a map");
  allow("kind", name == "entity",
        name == "list" ? "an entity, as in of: { type: entity, kind: hero }," : "an entity");

  if (name == "enum") return read_enum(draft, fields.list("choices"), node->place);
  if (name == "list" || name == "map") return read_collection(context, fields, *node);
  if (name == "entity") return narrowed(draft, fields.list("kind"));
  if (name != "text") return read_type(context, *node);
  const Word bytes = context.integer(fields.find("max"), 1, 1, limits::long_text_bytes);
  return Type::text(std::max(index_of(bytes), limits::text_bytes));
}

Type read_value_type(Context& context, const Node& node) {
  // A record may have a field named "type", so a declaration is told by all of its keys.
  const auto is_key = [](const Node& item) {
    return std::ranges::count(grammar::member.keys, item.key, &Key::name) > 0 || item.key == "min";
  };
  if (node.find("type") == nullptr || !std::ranges::all_of(node.items, is_key))
    return read_type(context, node);
  const std::string& name = node.find("type")->text;
  const bool has_size = name == "text" || name == "list" || name == "map";
  for (const Node* bound : {node.find("min"), has_size ? nullptr : node.find("max")}) {
    if (bound == nullptr) continue;
    context.diagnostics().error(
        bound->key_place,
        R"(only a variable can have "{}"; keep this in range with clamp(), or with "require" in an exchange)",
        bound->key);
    return {};
  }
  return read_type(context, context.draft.fields(node, grammar::member));
}

}  // namespace statecast
