// A list or a map as its viewers have it, and the splices that bring it up to date.
#pragma once

#include <span>
#include <vector>

#include "model/collection.h"
#include "statecast/function_ref.h"

namespace statecast {

class SentCollection {
 public:
  /// Takes a splice, and the words that it inserts.
  using Visit = FunctionRef<void(const Splice&, std::span<const Word>)>;

  void reset(std::span<const Word> words) {
    words_.assign(words.begin(), words.end());
    changed_.clear();
  }

  /// Composes one of a tick's edits, counted in words, with those before it.
  void note(const Splice& edit);
  /// Takes the words at the end of the tick, and visits what differs. So no viewer sees a value
  /// that lasted for part of a tick.
  void update(std::span<const Word> words, Visit visit);

 private:
  /// Leaves out the words at either end that stay as they are.
  void replace(std::size_t index, std::size_t removed, std::span<const Word> after, Visit visit);

  std::vector<Word> words_;
  /// Apart and by rising index. Each index counts the words after all of them have been applied.
  std::vector<Splice> changed_;
};

}  // namespace statecast
