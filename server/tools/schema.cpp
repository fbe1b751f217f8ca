#include "tools/schema.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "tools/scenario/grammar.h"

namespace statecast::tools {
namespace {

using Schema = nlohmann::ordered_json;

Schema of_type(const char* type) { return {{"type", type}}; }
Schema any_of(std::vector<Schema> choices) { return {{"anyOf", std::move(choices)}}; }

/// Translates the type notation of `Key::holds` into a schema.
Schema schema_for(std::string_view holds) {
  int depth = 0;
  for (std::size_t i = 0; i < holds.size(); ++i) {
    if (holds[i] == '[' || holds[i] == '{') ++depth;
    if (holds[i] == ']' || holds[i] == '}') --depth;
    if (holds[i] == '|' && depth == 0) {
      return any_of({schema_for(holds.substr(0, i)), schema_for(holds.substr(i + 1))});
    }
  }
  if (!holds.starts_with('[') && !holds.starts_with('{')) {
    return {{"$ref", fmt::format("#/definitions/{}", holds)}};
  }
  const Schema item = schema_for(holds.substr(1, holds.size() - 2));
  const auto or_nothing = [](const char* type) { return Schema::array({type, "null"}); };
  if (holds.starts_with('{')) {
    return {{"type", or_nothing("object")}, {"additionalProperties", item}};
  }
  return any_of({{{"type", or_nothing("array")}, {"items", item}}, item});
}

/// Draft 7 ignores whatever stands beside a "$ref".
Schema with_help(Schema schema, std::string_view help) {
  if (schema.contains("$ref")) schema = {{"allOf", Schema::array({schema})}};
  schema["description"] = help;
  return schema;
}

Schema map_of(std::span<const Key> keys) {
  Schema properties = Schema::object();
  std::vector<std::string_view> required;
  for (const Key& key : keys) {
    properties[std::string{key.name}] = with_help(schema_for(key.holds), key.help);
    if (key.required) required.push_back(key.name);
  }
  Schema map{{"type", required.empty() ? Schema::array({"object", "null"}) : Schema("object")},
             {"properties", std::move(properties)},
             {"additionalProperties", false}};
  if (!required.empty()) map["required"] = required;
  return map;
}

/// What may follow the name of an action, an activity or a sense.
Schema arguments_of(std::span<const Key> keys) {
  if (keys.empty()) return map_of(keys);
  if (keys.front().name.empty()) return schema_for(keys.front().holds);
  if (std::ranges::any_of(keys.subspan(1), &Key::required)) return map_of(keys);
  const Schema first_alone{{"type", Schema::array({"string", "number", "boolean", "array"})},
                           {"allOf", Schema::array({schema_for(keys.front().holds)})}};
  return any_of({map_of(keys), first_alone});
}

/// Collects every way to write a use of one of the added actions, activities or senses.
class Uses {
 public:
  template <typename Made>
  Uses& add(const std::vector<Part<Made>>& parts) {
    takes_named_actions_ |= std::is_same_v<Made, Action>;
    for (const Part<Made>& part : parts) add(part.name, part.help, part.keys);
    return *this;
  }

  /// Refuses these parts' names, which would otherwise pass as those of a game's own actions.
  template <typename Made>
  Uses& refuse(const std::vector<Part<Made>>& parts) {
    for (const Part<Made>& part : parts) named_.emplace(part.name, false);
    return *this;
  }

  Schema schema() const {
    std::vector<Schema> ways = others_;
    if (takes_named_actions_) {
      Schema known = Schema::array();
      for (const auto& [name, arguments] : named_.items()) known.push_back(name);
      ways.push_back({{"type", "string"}, {"not", {{"enum", known}}}});
    }
    ways.push_back({{"type", "object"},
                    {"properties", named_},
                    {"additionalProperties", takes_named_actions_},
                    {"minProperties", 1},
                    {"maxProperties", 1}});
    return any_of(std::move(ways));
  }

 private:
  void add(const std::string& name, const std::string& help, std::span<const Key> keys) {
    named_[name] = with_help(arguments_of(keys), help);
    const auto is_needed = [](const Key& key) { return key.required || key.name.empty(); };
    if (std::ranges::none_of(keys, is_needed))
      others_.push_back(with_help({{"const", name}}, help));
    if (!keys.empty() && keys.front().name == name)
      others_.push_back(with_help(map_of(keys), help));
  }

  Schema named_ = Schema::object();
  std::vector<Schema> others_;
  bool takes_named_actions_ = false;
};

Schema definitions(const Vocabulary& vocabulary) {
  Schema all;
  // The loader gives a value its type, so a name may look like a number.
  all["text"] = {{"type", Schema::array({"string", "number", "boolean"})}};
  Schema vector = of_type("array");
  vector.update({{"items", schema_for("text")}, {"minItems", 3}, {"maxItems", 3}});
  all["expression"] = any_of({schema_for("text"), vector});
  all["flag"] = any_of({of_type("boolean"), {{"enum", {"true", "false", "yes", "no"}}}});
  for (const Choices* choices : grammar::choices()) {
    all[std::string{choices->name}] = {{"enum", choices->words}};
  }
  all["value"] = {
      {"type", Schema::array({"string", "number", "boolean", "array", "object", "null"})}};
  // A table's name is a type too.
  all["type"] = any_of({all["type"], of_type("string")});
  all["member_type"] =
      any_of({schema_for("type|[text]|member"),
              {{"type", "object"}, {"additionalProperties", schema_for("member_type")}}});
  for (const Form* form : grammar::forms()) all[std::string{form->name}] = map_of(form->keys);
  for (const Form* form : scenario::forms::all()) all[std::string{form->name}] = map_of(form->keys);
  for (const Choices& choices : vocabulary.choices())
    all[std::string{choices.name}] = {{"enum", choices.words}};
  for (const Form& form : vocabulary.forms()) all[std::string{form.name}] = map_of(form.keys);
  all["action"] = Uses{}.add(vocabulary.actions()).refuse(vocabulary.activities()).schema();
  all["activity"] = Uses{}.add(vocabulary.activities()).add(vocabulary.actions()).schema();
  all["sense"] = Uses{}.add(vocabulary.senses()).schema();
  return all;
}

}  // namespace

std::string write_schema(const Vocabulary& vocabulary) {
  // The key that holds a file's name tells its type. A behaviour may have an "animator" key too.
  Schema sorts = any_of({schema_for("game"), schema_for("behaviour"), schema_for("animator")});
  for (const char* sort : {"scenario", "library", "animator", "behaviour", "game"}) {
    sorts = {{"if", {{"required", Schema::array({sort})}}},
             {"then", schema_for(sort)},
             {"else", std::move(sorts)}};
  }
  sorts = {{"if", of_type("array")},
           {"then", {{"items", schema_for("scenario")}}},
           {"else", std::move(sorts)}};
  Schema schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
                {"title", "A Statecast game, behaviour, animator or scenario"}};
  schema.update(sorts);
  schema["definitions"] = definitions(vocabulary);
  return schema.dump(1) + '\n';
}

}  // namespace statecast::tools
