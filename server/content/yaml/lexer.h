// Finds the quotes, brackets and tags of YAML text without parsing it, so also where it is broken.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace statecast {

struct Landmark {
  enum class Kind : std::uint8_t {
    Quoted,  ///< With its quotes; to the end of the text if it is not closed.
    Open,
    Close,
    Tag,
    IdleIndent,  ///< The blanks that start a line which is empty or a comment.
  };

  Kind kind = Kind::Quoted;
  std::size_t start = 0;
  std::size_t end = 0;
};

/// The offset of the quote that closes the one at `open`, or `npos`.
std::size_t closing_quote(std::string_view text, std::size_t open);

/// Exact on JSON. In YAML it takes each line of an unquoted value of several lines for a new value.
class YamlSkimmer {
 public:
  explicit YamlSkimmer(std::string_view text) : text_(text) {}

  std::optional<Landmark> next();

 private:
  std::optional<Landmark> start_line();
  std::optional<Landmark> read_token();
  Landmark take(Landmark::Kind kind, std::size_t end);
  std::size_t end_of_plain() const;
  std::size_t end_of_block_scalar() const;
  bool is_one_of(std::size_t offset, std::string_view characters) const;

  std::string_view text_;
  std::size_t offset_ = 0;
  std::size_t open_brackets_ = 0;
  std::size_t line_start_ = 0;
  std::size_t owner_column_ = 0;  ///< Of the last key or dash, which a block scalar must exceed.
  std::size_t token_column_ = 0;
  bool at_line_start_ = true;
};

}  // namespace statecast
