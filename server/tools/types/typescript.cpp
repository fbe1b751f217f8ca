// Prints a game's types as an interface that extends `GameTypes` of @statecast/client.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <span>
#include <string_view>

#include "core/text.h"
#include "tools/types/client_types.h"
#include "tools/types/source_text.h"

namespace statecast::tools {
namespace {

class TypeScriptPrinter {
 public:
  std::string print(const ClientTypes& types) {
    out_.open("export interface Game extends GameTypes {");
    object("kinds", types.kinds, [&](const ClientTypes::Kind& kind) {
      out_.open(property(kind.name) + " {");
      one_of("states", kind.states);
      fields("variables", kind.variables);
      out_.close("};");
    });
    controls(types.controls);
    const auto signature = [&](const ClientTypes::Signature& each) {
      fields(each.name, each.fields);
    };
    object("messages", types.messages, signature);
    object("events", types.events, signature);
    fields("parameters", types.parameters);
    fields("roomParameters", types.room_parameters);
    if (!types.tables.empty()) object("tables", types.tables, signature);
    out_.close("}");
    return fmt::format(
        "// Printed by `statecast types`. Do not edit it: print it again when the game changes.\n"
        "import type {{ {} }} from \"@statecast/client\";\n\n{}",
        fmt::join(imports_, ", "), out_.text());
  }

 private:
  static std::string property(const std::string& name) {
    const auto is_plain = [](char c) { return (c & 0x80) == 0 && is_word_character(c); };
    const bool is_bare = !name.empty() && !is_digit(name[0]) && std::ranges::all_of(name, is_plain);
    return fmt::format("readonly {}:", is_bare ? name : string_literal(name));
  }

  void object(const std::string& name, const auto& members, const auto& print_member) {
    if (members.empty()) return out_.line(property(name) + " Record<never, never>;");
    out_.open(property(name) + " {");
    for (const auto& member : members) print_member(member);
    out_.close("};");
  }

  static std::vector<std::string> literals(std::vector<std::string> choices) {
    for (std::string& choice : choices) choice = string_literal(choice);
    if (choices.empty()) choices.emplace_back("never");
    return choices;
  }

  void one_of(const std::string& name, const std::vector<std::string>& names) {
    std::vector<std::string> choices = literals(names);
    const std::string all = fmt::format("{};", fmt::join(choices, " | "));
    const std::string whole = property(name) + " " + all;
    if (choices.size() == 1 || out_.fits(whole)) return out_.line(whole);
    out_.line(property(name));
    if (out_.fits("  " + all)) return out_.line("  " + all);
    choices.back() += ';';
    for (const std::string& choice : choices) out_.line("  | " + choice);
  }

  void fields(const std::string& name, std::span<const ClientTypes::Field> all) {
    object(name, all, [&](const ClientTypes::Field& field) { declare(field); });
  }

  void declare(const ClientTypes::Field& field) {
    if (field.type == Type::Enum) return one_of(field.name, field.choices);
    if (field.type == Type::Record) return fields(field.name, field.members);
    if (field.members.empty())
      return out_.line(fmt::format("{} {};", property(field.name), type_name(field)));
    collection(field);
  }

  void collection(const ClientTypes::Field& field) {
    const ClientTypes::Field& element = field.members.back();
    const std::string head =
        field.type == Type::Map
            ? fmt::format("{} ReadonlyMap<{}, ", property(field.name), type_name(field.members[0]))
            : property(field.name) + " ReadonlyArray<";
    if (element.type != Type::Record) return out_.line(head + type_name(element) + ">;");
    out_.open(head + "{");
    for (const ClientTypes::Field& member : element.members) declare(member);
    out_.close("}>;");
  }

  /// Of a value that is not a record, a list or a map. A table's keys are data, and so not listed.
  std::string type_name(const ClientTypes::Field& field) {
    switch (field.type) {
      case Type::Float:
      case Type::Int: return "number";
      case Type::Bool:
      case Type::Trigger: return "boolean";
      case Type::Vector: return *imports_.insert("Vector").first;
      case Type::Entity: return *imports_.insert("Entity").first;
      case Type::Enum: return fmt::format("{}", fmt::join(literals(field.choices), " | "));
      default: return "string";
    }
  }

  void controls(std::span<const Control> all) {
    // In the order of `Control::Type`.
    constexpr std::array type_names{"button", "axis", "stick", "angle", "point", "entity"};
    out_.open("readonly controls: {");
    for (std::size_t type = 0; type < type_names.size(); ++type) {
      std::vector<std::string> names;
      for (const Control& control : all) {
        if (static_cast<std::size_t>(control.type) == type) names.push_back(control.name);
      }
      one_of(type_names[type], names);
    }
    out_.close("};");
  }

  SourceText out_;
  std::set<std::string> imports_{"GameTypes"};
};

}  // namespace

std::string to_typescript(const ClientTypes& types) { return TypeScriptPrinter{}.print(types); }

}  // namespace statecast::tools
