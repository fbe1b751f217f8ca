#include "contents.h"

#include <algorithm>

namespace statecast::client {
namespace {

/// Reading a version applies up to this many, and one splice in this many copies every word.
constexpr std::size_t most_splices = 64;

}  // namespace

Contents::Contents(std::shared_ptr<const Contents> earlier, std::size_t index, std::size_t removed,
                   std::span<const Word> inserted)
    : earlier_(std::move(earlier)),
      index_(index),
      removed_(removed),
      words_(inserted.begin(), inserted.end()) {
  if (earlier_) {
    size_ = earlier_->size_;
    splices_ = earlier_->splices_ + 1;
    revision_ = earlier_->revision_;
  }
  size_ = size_ - removed + inserted.size();
  revision_ = combine(combine(revision_, index), removed);
  for (Word& word : words_) {
    word = saturate(word);  // As the simulation expects of every word.
    revision_ = combine(revision_, static_cast<Hash>(word));
  }

  if (splices_ < most_splices && 2 * inserted.size() <= size_) return;
  std::vector<Word> whole;
  copy_to(whole);
  words_ = std::move(whole);
  earlier_.reset();
  splices_ = 0;
}

void Contents::copy_to(std::vector<Word>& words) const {
  if (is_whole()) return words.assign(words_.begin(), words_.end());
  earlier_->copy_to(words);
  const auto place = words.begin() + static_cast<std::ptrdiff_t>(index_);
  if (removed_ == words_.size()) {
    std::ranges::copy(words_, place);
  } else {
    words.insert(words.erase(place, place + static_cast<std::ptrdiff_t>(removed_)), words_.begin(),
                 words_.end());
  }
}

}  // namespace statecast::client
