// One version of the words of a list or a map. It is immutable, and is kept as a splice of the
// version before, so history and samples hold whole versions at little cost.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "statecast/fixed.h"
#include "statecast/hash.h"

namespace statecast::client {

class Contents {
 public:
  /// `earlier` is null for an empty version, and must have the words to remove.
  Contents(std::shared_ptr<const Contents> earlier, std::size_t index, std::size_t removed,
           std::span<const Word> inserted);

  std::size_t size() const { return size_; }
  /// A hash of the splices that made it.
  Hash revision() const { return revision_; }
  /// Whether it has all its words itself, and so keeps no earlier version alive.
  bool is_whole() const { return earlier_ == nullptr; }
  /// About the memory that it adds to that of the earlier versions, in words.
  std::size_t footprint() const { return sizeof *this / sizeof(Word) + words_.size(); }

  void copy_to(std::vector<Word>& words) const;

 private:
  std::shared_ptr<const Contents> earlier_;
  std::size_t index_;
  std::size_t removed_;
  std::vector<Word> words_;
  std::size_t size_ = 0;
  std::size_t splices_ = 0;  ///< Since the last whole version.
  Hash revision_ = 0;
};

}  // namespace statecast::client
