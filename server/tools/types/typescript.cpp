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

  void one_of(const std::string& name, std::vector<std::string> choices) {
    for (std::string& choice : choices) choice = string_literal(choice);
    if (choices.empty()) choices.emplace_back("never");
    const std::string all = fmt::format("{};", fmt::join(choices, " | "));
    const std::string whole = property(name) + " " + all;
    if (choices.size() == 1 || out_.fits(whole)) return out_.line(whole);
    out_.line(property(name));
    if (out_.fits("  " + all)) return out_.line("  " + all);
    choices.back() += ';';
    for (const std::string& choice : choices) out_.line("  | " + choice);
  }

  void fields(const std::string& name, std::span<const ClientTypes::Field> all) {
    object(name, all, [&](const ClientTypes::Field& field) {
      if (field.type == Type::Enum) return one_of(field.name, field.choices);
      out_.line(fmt::format("{} {};", property(field.name), type_name(field.type)));
    });
  }

  std::string_view type_name(Type::Base type) {
    switch (type) {
      case Type::Float:
      case Type::Int: return "number";
      case Type::Bool:
      case Type::Trigger: return "boolean";
      case Type::Vector: return *imports_.insert("Vector").first;
      case Type::Entity: return *imports_.insert("Entity").first;
      default: break;
    }
    return "string";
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
  std::set<std::string_view> imports_{"GameTypes"};
};

}  // namespace

std::string to_typescript(const ClientTypes& types) { return TypeScriptPrinter{}.print(types); }

}  // namespace statecast::tools
