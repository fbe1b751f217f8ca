// Changes an entity's lists and maps.
#include "runtime/world_interface.h"

namespace statecast {

void EntityRef::splice(const Variable& variable, std::size_t index, std::size_t removed,
                       ConstWords inserted) {
  Collection& words = collections_[variable.collection];
  const std::size_t stride = variable.type.stride();
  const std::size_t first = index * stride;
  const std::size_t gone = removed * stride;
  if (std::ranges::equal(std::span{words}.subspan(first, gone), inserted)) return;

  const auto moved = [&] {
    return digest_of(
        std::span{words}.subspan(first, gone == inserted.size() ? gone : std::dynamic_extent),
        first);
  };
  const Hash unmoved = static_cast<Hash>(record_[variable.slot]) - moved();
  const auto at = words.begin() + static_cast<std::ptrdiff_t>(first);
  if (gone == inserted.size()) {
    std::ranges::copy(inserted, at);
  } else {
    words.insert(words.erase(at, at + static_cast<std::ptrdiff_t>(gone)), inserted.begin(),
                 inserted.end());
  }
  record_[variable.slot] = digest_word(unmoved + moved());

  // A short list keeps its memory, so that filling and emptying it allocates nothing.
  constexpr std::size_t kept_words = 256;
  if (words.capacity() > std::max(4 * words.size(), kept_words)) Collection{words}.swap(words);
  note_written(reads_slot(variable.slot));
  world().edited(*this, variable, {index, removed, inserted.size() / stride});
}

/// It leaves alone the elements that stay as they are, so that clients are not sent them again.
bool EntityRef::assign_elements(const Variable& variable, ConstWords words) {
  if (!variable.type.fits(words.size())) return false;
  const ConstWords old = elements(variable);
  const std::size_t stride = variable.type.stride();
  if (old.size() == words.size()) {
    for (std::size_t i = 0; i < words.size() / stride; ++i)
      splice(variable, i, 1, words.subspan(i * stride, stride));
    return true;
  }
  const std::size_t shorter = std::min(old.size(), words.size());
  std::size_t head = 0;
  while (head < shorter && old[head] == words[head]) ++head;
  head -= head % stride;
  std::size_t tail = 0;
  while (head + tail < shorter && old[old.size() - 1 - tail] == words[words.size() - 1 - tail])
    ++tail;
  tail -= tail % stride;
  splice(variable, head / stride, (old.size() - head - tail) / stride,
         words.subspan(head, words.size() - head - tail));
  return true;
}

bool EntityRef::put(const Variable& variable, ConstWords words) {
  const ConstWords old = elements(variable);
  const std::size_t stride = variable.type.stride();
  const std::size_t size = old.size() / stride;
  if (variable.type.base == Type::List) {
    if (words[0] < 0 || index_of(words[0]) >= size) return false;
    splice(variable, index_of(words[0]), 1, words.subspan(1));
    return true;
  }
  const ConstWords key = words.first(variable.type.key().words());
  // An entity of the wrong kind is narrowed to nobody, and all such must not share an element.
  if (variable.type.key().base == Type::Entity && key[0] == 0) return false;
  std::size_t index = 0;
  const auto has_key = [&](ConstWords element) {
    return element[0] == key[0] && std::ranges::equal(element.first(key.size()), key);
  };
  while (index < size && !has_key(old.subspan(index * stride))) ++index;
  if (index == variable.type.capacity) return false;
  splice(variable, index, index < size ? 1 : 0, words);
  return true;
}

void EntityRef::erase_each(const Variable& variable, const CompiledExpression& code,
                           const EntityRef& by) {
  std::vector<Word>& stack = by.scratch_->stack;
  const std::size_t first = stack.size();
  code.each_match(code.steps[code.result.parts.front()], by, now(), [&](Word index) {
    stack.push_back(index);
    return true;
  });
  // From the end, so that the earlier indices still hold. Neighbours go in one splice.
  while (stack.size() > first) {
    const Word last = stack.back();
    Word index = last + 1;
    for (; stack.size() > first && stack.back() == index - 1; --index) stack.pop_back();
    splice(variable, index_of(index), index_of(last + 1 - index), {});
  }
}

void EntityRef::reorder(const Variable& variable, const CompiledExpression& code,
                        const EntityRef& by) {
  const ConstWords old = elements(variable);
  const std::size_t stride = variable.type.stride();
  auto& order = by.scratch_->order;
  order.clear();
  if (code.use == CompiledExpression::Use::Sort) {
    const ExpressionStep& loop = code.steps[code.result.parts.front()];
    code.each_match(loop, by, now(), [&](Word index) {
      order.emplace_back(code.evaluate(loop.c, by, now()), index);
      return true;
    });
    std::ranges::sort(order);
  } else {
    // Fisher and Yates's shuffle.
    for (Word index = 0; index_of(index) < old.size() / stride; ++index) {
      order.emplace_back(0, index);
      std::swap(order.back(), order[index_of(by.draw(0, index))]);
    }
  }
  std::vector<Word>& stack = by.scratch_->stack;
  const std::size_t first = stack.size();
  for (const auto& [score, index] : order) {
    const ConstWords element = old.subspan(index_of(index) * stride, stride);
    stack.insert(stack.end(), element.begin(), element.end());
  }
  assign_elements(variable, std::span{stack}.subspan(first));
  stack.resize(first);
}

bool EntityRef::edit(const Variable& variable, const CompiledExpression& code,
                     const EntityRef& by) {
  using Use = CompiledExpression::Use;
  if (code.use == Use::EraseEach) {
    erase_each(variable, code, by);
    return true;
  }
  if (code.use == Use::Sort || code.use == Use::Shuffle) {
    reorder(variable, code, by);
    return true;
  }
  bool is_made = false;
  code.read(code.result, by, now(), [&](ConstWords words) {
    if (code.use == Use::Value || code.use == Use::Put) {
      is_made = code.use == Use::Put ? put(variable, words) : assign_elements(variable, words);
      return;
    }
    const auto size = static_cast<Word>(elements(variable).size() / variable.type.stride());
    const bool inserts = code.use == Use::Insert;
    const Word index = words[0];
    is_made =
        index >= 0 && (inserts ? index <= size && size < variable.type.capacity : index < size);
    if (is_made) splice(variable, index_of(index), inserts ? 0 : 1, words.subspan(1));
  });
  return is_made;
}

}  // namespace statecast
