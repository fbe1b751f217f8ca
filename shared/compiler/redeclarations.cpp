// Included files share variables and senses by name, so a name may be declared several times.
#include "compiler/draft.h"
#include "compiler/expression/lexer.h"

namespace statecast {
namespace {

bool is_tuned_alike(std::string_view text, const Tuning& a, const Tuning& b) {
  const auto words_in = [](const Tuning& tuning, std::string_view name) {
    auto found = tuning.values.find(name);
    // A constant may be a vector, of which a part is read.
    if (found == tuning.values.end()) found = tuning.values.find(name.substr(0, name.rfind('.')));
    if (found == tuning.values.end()) return std::vector<Word>{};
    const auto& [type, words, exact] = found->second;
    return type.base == Type::Int ? std::vector{Fixed::from_int(words[0]).raw()} : words;
  };
  try {
    for (Lexer lexer{text}; lexer.peek().kind != Token::Kind::End;) {
      const Token token = lexer.take();
      if (token.kind == Token::Kind::Name && words_in(a, token.text) != words_in(b, token.text)) {
        return false;
      }
    }
    return true;
  } catch (const SyntaxError&) {
    return true;  // It is no expression, so it reads no tuning.
  }
}

bool is_alike(const Node* a, const Tuning& a_tuning, const Node* b, const Tuning& b_tuning) {
  if (a == nullptr || b == nullptr) return a == b;
  if (a->shape != b->shape || a->text != b->text || a->items.size() != b->items.size())
    return false;
  for (std::size_t i = 0; i < a->items.size(); ++i) {
    const Node* counterpart = a->is_map() ? b->find(a->items[i].key) : &b->items[i];
    if (!is_alike(&a->items[i], a_tuning, counterpart, b_tuning)) return false;
  }
  return is_tuned_alike(a->text, a_tuning, b_tuning);
}

}  // namespace

std::deque<Declaration> declarations_of(const KindDraft& kind, std::string_view key) {
  std::deque<Declaration> found;
  std::map<std::string_view, const Declaration*> ruling;
  for (std::size_t i = 0; i < kind.sources.size(); ++i) {
    const auto state = static_cast<StateId>(i);
    for (const StateSource& source : kind.sources[i]) {
      if (!source.is_file) continue;
      for (const Node& entry : source.fields.entries(key)) {
        const Declaration*& earlier = ruling[entry.key];
        const bool is_overruled =
            earlier != nullptr && kind.kind.behaviour.is_within(state, earlier->state);
        found.push_back({&entry, source.tuning, state, earlier, is_overruled});
        if (!is_overruled) earlier = &found.back();
      }
    }
  }
  return found;
}

bool repeats_earlier(const Declaration& declaration, std::string_view key) {
  const auto part_of = [&](const Declaration& d) {
    return key.empty() ? d.entry : d.entry->find(key);
  };
  const Declaration& earlier = *declaration.earlier;
  return is_alike(part_of(declaration), *declaration.tuning, part_of(earlier), *earlier.tuning);
}

void report_disagreement(const Declaration& declaration, Diagnostics& diagnostics) {
  const Node& entry = *declaration.entry;
  const Node& earlier = *declaration.earlier->entry;
  diagnostics.error(
      entry.key_place,
      R"(included files share "{}", but {}; make them agree, or declare it in the file that includes both)",
      entry.key,
      &entry == &earlier ? "this one is included twice and its tuning makes the two differ"
                         : "it is declared differently at " + to_string(earlier.key_place));
}

}  // namespace statecast
