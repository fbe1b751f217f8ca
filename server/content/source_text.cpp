#include "content/source_text.h"

#include <algorithm>

namespace statecast {

YamlSource::YamlSource(std::string text, Place file)
    : text_(std::move(text)), file_(std::move(file)) {
  characters_before_.reserve(text_.size() + 1);
  for (std::uint32_t i = 0; i < text_.size(); ++i) {
    const bool starts_character = (text_[i] & 0xc0) != 0x80;
    characters_before_.push_back(characters_before_.back() + (starts_character ? 1 : 0));
    if (text_[i] == '\n' && i + 1 < text_.size()) line_starts_.push_back(i + 1);
  }
}

Place YamlSource::place(std::size_t offset) const {
  const std::size_t line = line_index(offset);
  const auto column = characters_before_[clamp(offset)] - characters_before_[line_starts_[line]];
  return {file_.file, static_cast<int>(line) + 1, static_cast<int>(column) + 1};
}

std::size_t YamlSource::find(std::size_t offset, std::string_view characters) const {
  return clamp(text_.find_first_of(characters, offset));
}

std::size_t YamlSource::skip(std::size_t offset, std::string_view characters) const {
  return clamp(text_.find_first_not_of(characters, offset));
}

std::size_t YamlSource::skip_properties(std::size_t offset) const {
  while (at(offset) == '&' || at(offset) == '!' || at(offset) == '#') {
    offset = skip(find(offset, at(offset) == '#' ? "\n" : " \t\n,[]{}"), " \t\n");
  }
  return offset;
}

std::size_t YamlSource::line_index(std::size_t offset) const {
  return std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin() - 1;
}

}  // namespace statecast
