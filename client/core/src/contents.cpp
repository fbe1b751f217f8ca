#include "contents.h"

namespace statecast::client {
namespace {

/// Every chunk but the last has at least half as many.
constexpr std::size_t chunk_words = 256;

}  // namespace

void Contents::splice(std::size_t index, std::size_t removed, std::span<const Word> inserted) {
  size_ = size_ - removed + inserted.size();
  revision_ = combine(combine(revision_, index), removed);
  for (const Word word : inserted) revision_ = combine(revision_, static_cast<Hash>(word));

  auto first = chunks_.begin();
  while (chunks_.end() - first > 1 && index >= (*first)->size()) index -= (*first++)->size();
  auto last = first;
  std::vector<Word> words;
  const auto is_too_few = [&] {
    return last == first || words.size() < index + removed ||
           words.size() - removed + inserted.size() < chunk_words / 2;
  };
  for (; last != chunks_.end() && is_too_few(); ++last)
    words.insert(words.end(), (*last)->begin(), (*last)->end());
  const auto place = words.begin() + static_cast<std::ptrdiff_t>(index);
  words.insert(words.erase(place, place + static_cast<std::ptrdiff_t>(removed)), inserted.begin(),
               inserted.end());

  auto next = chunks_.erase(first, last);
  std::span<const Word> rest = words;
  for (std::size_t left = (words.size() + chunk_words - 1) / chunk_words; left > 0; --left) {
    const auto part = rest.first(rest.size() / left);
    rest = rest.subspan(part.size());
    next = 1 + chunks_.insert(next,
                              std::make_shared<const std::vector<Word>>(part.begin(), part.end()));
  }
}

void Contents::copy_to(std::vector<Word>& words) const {
  words.clear();
  for (const auto& chunk : chunks_) words.insert(words.end(), chunk->begin(), chunk->end());
  // The simulation counts on no word being the lowest that there is.
  for (Word& word : words) word = saturate(word);
}

}  // namespace statecast::client
