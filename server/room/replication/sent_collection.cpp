#include "room/replication/sent_collection.h"

#include <algorithm>

#include "core/prefetch.h"

namespace statecast {
namespace {

/// With more scattered edits than this on one tick, all that lies between them is sent too.
constexpr std::size_t most_splices = 256;

std::size_t end_of(const Splice& splice) { return splice.index + splice.inserted; }

/// One splice for the words from `from` up to `to`, which take in all of `parts`.
Splice merged(std::span<const Splice> parts, std::size_t from, std::size_t to) {
  Splice whole{from, to - from, to - from};
  for (const Splice& part : parts) whole.removed = whole.removed + part.removed - part.inserted;
  return whole;
}

}  // namespace

void SentCollection::note(const Splice& edit) {
  if (edit.index < words_.size()) prefetch(&words_[edit.index]);
  if (changed_.size() == most_splices)
    changed_.assign(1, merged(changed_, changed_.front().index, end_of(changed_.back())));

  std::size_t from = edit.index;
  std::size_t to = edit.index + edit.removed;
  const auto first = std::ranges::lower_bound(changed_, from, {}, end_of);
  const auto last = std::ranges::upper_bound(first, changed_.end(), to, {}, &Splice::index);
  if (first != last) {
    from = std::min(from, first->index);
    to = std::max(to, end_of(*(last - 1)));
  }
  Splice whole = merged({first, last}, from, to);
  whole.inserted = whole.inserted + edit.inserted - edit.removed;
  for (Splice& later : std::span{last, changed_.end()})
    later.index = later.index + edit.inserted - edit.removed;
  changed_.insert(changed_.erase(first, last), whole);
}

void SentCollection::update(std::span<const Word> words, Visit visit) {
  // Those that add words go last, so that the collection never has more than it can hold.
  std::size_t unsent = 0;
  for (const Splice& change : changed_) {
    if (change.inserted > change.removed) {
      unsent += change.inserted - change.removed;
    } else {
      replace(change.index - unsent, change.removed, words.subspan(change.index, change.inserted),
              visit);
    }
  }
  for (const Splice& change : changed_) {
    if (change.inserted > change.removed)
      replace(change.index, change.removed, words.subspan(change.index, change.inserted), visit);
  }
  changed_.clear();
}

void SentCollection::replace(std::size_t index, std::size_t removed, std::span<const Word> after,
                             Visit visit) {
  std::span<const Word> before = std::span{words_}.subspan(index, removed);
  const auto alike = std::ranges::mismatch(before, after).in1 - before.begin();
  before = before.subspan(alike);
  after = after.subspan(alike);
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  if (before.empty() && after.empty()) return;

  visit({index + alike, before.size(), after.size()}, after);
  const auto place = words_.begin() + static_cast<std::ptrdiff_t>(index) + alike;
  if (before.size() == after.size()) {
    std::ranges::copy(after, place);
  } else {
    words_.insert(words_.erase(place, place + std::ssize(before)), after.begin(), after.end());
  }
}

}  // namespace statecast
