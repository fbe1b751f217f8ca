#include "content/source_text.h"

namespace statecast {

SourceText::SourceText(std::string text, Place file)
    : text_(std::move(text)), file_(std::move(file)) {
  characters_before_.reserve(text_.size() + 1);
  for (std::uint32_t i = 0; i < text_.size(); ++i) {
    const bool starts_character = (text_[i] & 0xc0) != 0x80;
    characters_before_.push_back(characters_before_.back() + (starts_character ? 1 : 0));
    if (text_[i] == '\n' && i + 1 < text_.size()) line_starts_.push_back(i + 1);
  }
}

Place SourceText::place(std::size_t offset) const {
  const std::size_t line = line_index(offset);
  const auto column = characters_before_[clamp(offset)] - characters_before_[line_starts_[line]];
  return {file_.file, static_cast<int>(line) + 1, static_cast<int>(column) + 1};
}

std::size_t SourceText::offset_of(const Place& place) const {
  const auto line = static_cast<std::size_t>(place.line - 1);
  if (line >= line_starts_.size() || place.column < 1) return text_.size();
  const auto characters = characters_before_[line_starts_[line]] + place.column - 1;
  return std::ranges::upper_bound(characters_before_, characters) - characters_before_.begin() - 1;
}

std::size_t SourceText::find(std::size_t offset, std::string_view characters) const {
  return clamp(text_.find_first_of(characters, offset));
}

std::size_t SourceText::skip(std::size_t offset, std::string_view characters) const {
  return clamp(text_.find_first_not_of(characters, offset));
}

std::size_t SourceText::line_index(std::size_t offset) const {
  return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1;
}

}  // namespace statecast
