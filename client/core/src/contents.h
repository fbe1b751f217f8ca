// The words of a list or a map, as a persistent data structure: a copy shares its chunks, and a
// splice replaces only those that it touches. So history and samples keep whole versions cheaply.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "statecast/fixed.h"
#include "statecast/hash.h"

namespace statecast::client {

class Contents {
 public:
  std::size_t size() const { return size_; }
  std::size_t chunk_count() const { return chunks_.size(); }
  /// A hash of the splices that made it.
  Hash revision() const { return revision_; }

  /// The words to remove must be there.
  void splice(std::size_t index, std::size_t removed, std::span<const Word> inserted);
  void copy_to(std::vector<Word>& words) const;

 private:
  std::vector<std::shared_ptr<const std::vector<Word>>> chunks_;
  std::size_t size_ = 0;
  Hash revision_ = 0;
};

}  // namespace statecast::client
