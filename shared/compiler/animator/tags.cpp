#include "compiler/animator/tags.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"

namespace statecast {
namespace {

/// "Walk Up", "walk-up" and "walkUp" all give "walk" and "up".
std::vector<std::string> words_of_name(std::string_view name) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto is_separator = [](char c) { return c == '_' || !is_word_character(c); };
  std::vector<std::string> words;
  char previous = ' ';
  for (const char c : name) {
    if (!is_separator(c)) {
      if (is_separator(previous) || (is_upper(c) && !is_upper(previous))) words.emplace_back();
      words.back() += lower_case({&c, 1});
    }
    previous = c;
  }
  return words;
}

std::string run_together(std::span<const std::string> words) {
  return std::accumulate(words.begin(), words.end(), std::string{});
}

}  // namespace

TagIndex::TagIndex(const SpriteSheet& sheet)
    : sheet_(sheet), whole_{.to = static_cast<std::uint32_t>(sheet.durations.size() - 1)} {
  for (const SpriteSheet::Tag& tag : sheet.tags) {
    const std::vector<std::string> words = words_of_name(tag.name);
    by_name_.emplace(tag.name, &tag);
    if (!words.empty()) by_words_.emplace(run_together(words), &tag);
    // A diagonal may take two words.
    for (std::size_t count = 1; count <= 2 && count < words.size(); ++count) {
      std::string word = run_together(std::span{words}.last(count));
      if (!facing_named(word, Facing::Right)) continue;
      by_leading_words_[run_together(std::span{words}.first(words.size() - count))].push_back(
          {std::move(word), &tag});
    }
  }
}

const SpriteSheet::Tag* TagIndex::find(const std::string& name) const {
  if (sheet_.tags.empty()) return &whole_;
  if (const auto exact = by_name_.find(name); exact != by_name_.end()) return exact->second;
  const auto alike = by_words_.find(run_together(words_of_name(name)));
  return alike != by_words_.end() ? alike->second : nullptr;
}

ByFacing<std::string> TagIndex::facings_of(std::string_view name, Facing side) const {
  ByFacing<std::string> names;
  const auto found = by_leading_words_.find(run_together(words_of_name(name)));
  if (found == by_leading_words_.end()) return names;
  for (const auto& [word, tag] : found->second) {
    auto& name_of_facing = names[static_cast<std::size_t>(facing_named(word, side).value_or(side))];
    if (!name_of_facing) name_of_facing = tag->name;
  }
  return names;
}

bool TagIndex::has(const std::string& name) const {
  return find(name) != nullptr || by_leading_words_.contains(run_together(words_of_name(name)));
}

FrameSequence frames_of(const SpriteSheet::Tag& tag, bool loops) {
  const Word frames = Word{tag.to} - tag.from + 1;
  const bool turns = tag.is_ping_pong && frames > 1;
  const Word passes = !loops && tag.repeat > 0 ? tag.repeat : turns ? 2 : 1;
  // A pass of a ping-pong ends on the frame that starts the next.
  const Word count = turns ? passes * (frames - 1) + (loops ? 0 : 1) : passes * frames;
  return {.first = tag.is_reversed ? tag.to : tag.from,
          .last = tag.is_reversed ? tag.from : tag.to,
          .count = static_cast<std::uint32_t>(std::min<Word>(count, UINT32_MAX)),
          .ping_pong = turns};
}

}  // namespace statecast
