// Writes source code: indented blocks, and users' names as string literals and as identifiers.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace statecast::tools {

class SourceText {
 public:
  void line(std::string_view text);
  /// The lines between these two are indented.
  void open(std::string_view text);
  void close(std::string_view text);
  /// Whether a line of this text would be at most 100 characters long.
  bool fits(std::string_view text) const;

  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t indent_ = 0;
};

/// In double quotes, with the escapes that TypeScript, C# and GDScript share.
std::string string_literal(std::string_view text);

/// "hurt.by_fire" gives "HurtByFire". A character that compilers may not take for a letter becomes
/// its code point, as in "U1F600". The result never starts with a lower-case letter of ASCII, so it
/// is no keyword.
std::string pascal_case(std::string_view name);
/// "hurt.byFire" gives "HURT_BY_FIRE", by the same rules. The result may start with a digit.
std::string constant_case(std::string_view name);

/// Gives out the identifiers of one scope.
class IdentifierScope {
 public:
  explicit IdentifierScope(std::set<std::string> reserved) : taken_(std::move(reserved)) {}

  /// `wanted` if it is free, or else the first that is of `wanted_2`, `wanted_3` and so on.
  std::string claim(const std::string& wanted);

 private:
  std::set<std::string> taken_;
};

}  // namespace statecast::tools
