// Prints a game's names as the StringName constants of one GDScript class.
//
// Godot refuses an inner class that is named like any class or autoload of the user's project, and
// a constant that is named like one of its own. So the constants are flat, each with a prefix.
#include <fmt/format.h>

#include <set>
#include <span>

#include "tools/types/client_types.h"
#include "tools/types/source_text.h"

namespace statecast::tools {
namespace {

class GDScriptPrinter {
 public:
  std::string print(const ClientTypes& types) {
    out_.line(
        "# Printed by `statecast types`. Do not edit it: print it again when the game changes.");
    out_.line(fmt::format("class_name {}Game", pascal_case(types.game)));
    out_.line("extends RefCounted");
    for (const ClientTypes::Kind& kind : types.kinds) {
      const std::string own = constant_case(kind.name);
      starts_group_ = true;
      constant("KIND", kind.name);
      for (const std::string& state : kind.states) constant("STATE_" + own, state);
      fields("VARIABLE_" + own, kind.variables);
    }
    starts_group_ = true;
    for (const Control& control : types.controls) constant("CONTROL", control.name);
    signatures("MESSAGE", types.messages);
    signatures("EVENT", types.events);
    signatures("TABLE", types.tables);
    starts_group_ = true;
    fields("PARAMETER", types.parameters);
    fields("ROOM_PARAMETER", types.room_parameters);
    return out_.text();
  }

 private:
  void constant(const std::string& prefix, const std::string& name) {
    const std::string wanted = prefix + '_' + constant_case(name);
    // Several kinds may have the same enum, and a message and an event the same fields.
    if (!printed_.emplace(wanted, name).second) return;
    if (std::exchange(starts_group_, false)) out_.line("");
    out_.line(
        fmt::format("const {}: StringName = &{}", scope_.claim(wanted), string_literal(name)));
  }

  void fields(const std::string& prefix, std::span<const ClientTypes::Field> all) {
    for (const ClientTypes::Field& field : all) {
      constant(prefix, field.name);
      contents(constant_case(field.name), field);
    }
  }

  /// The choices and the fields inside a value. A list's element has no name of its own.
  void contents(const std::string& own, const ClientTypes::Field& field) {
    for (const std::string& choice : field.choices) constant("CHOICE_" + own, choice);
    if (field.type == Type::Record) return fields("FIELD_" + own, field.members);
    for (const ClientTypes::Field& member : field.members) contents(own, member);
  }

  void signatures(const std::string& prefix, std::span<const ClientTypes::Signature> all) {
    starts_group_ = true;
    for (const ClientTypes::Signature& each : all) {
      constant(prefix, each.name);
      fields("FIELD_" + constant_case(each.name), each.fields);
    }
  }

  SourceText out_;
  IdentifierScope scope_{{}};
  std::set<std::pair<std::string, std::string>> printed_;
  bool starts_group_ = false;
};

}  // namespace

std::string to_gdscript(const ClientTypes& types) { return GDScriptPrinter{}.print(types); }

}  // namespace statecast::tools
