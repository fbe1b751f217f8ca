// The names and types that a game's clients can use, in no particular language.
#pragma once

#include <string>
#include <vector>

#include "model/game.h"

namespace statecast::tools {

/// Every list is in the order of the game's files, and has each name once.
struct ClientTypes {
  struct Field {
    std::string name;
    Type::Base type = Type::Float;
    std::vector<std::string> choices;  ///< Of an enum.
    /// A record's fields, a list's element, or a map's key and then its element.
    std::vector<Field> members;
  };

  struct Signature {
    std::string name;
    std::vector<Field> fields;
  };

  struct Kind {
    std::string name;
    std::vector<std::string> states;  ///< Those that can be active.
    std::vector<Field> variables;     ///< Those that some client may see.
  };

  std::string game;
  std::vector<Kind> kinds;
  std::vector<Control> controls;
  std::vector<Signature> messages;
  std::vector<Signature> events;  ///< Those that are emitted, and then the visible triggers.
  std::vector<Field> parameters;  ///< The join parameters that need no token.
  std::vector<Field> room_parameters;
  std::vector<Signature> tables;  ///< Those that have a visible column besides their keys.
};

ClientTypes client_types_of(const Game& game);

/// Each gives a whole source file.
std::string to_typescript(const ClientTypes& types);
std::string to_csharp(const ClientTypes& types);
std::string to_gdscript(const ClientTypes& types);

}  // namespace statecast::tools
