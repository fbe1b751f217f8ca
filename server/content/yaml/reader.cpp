#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "content/node_builders.h"
#include "content/text_file.h"
#include "content/yaml/lexer.h"
#include "content/yaml/syntax.h"
#include "content/yaml/tree_builder.h"
#include "content/yaml/yaml.h"
#include "core/limits.h"
#include "core/text.h"

namespace statecast {
namespace {

bool is_standard_tag(std::string_view tag) {
  constexpr std::string_view prefix = "tag:yaml.org,2002:";
  constexpr std::array names{"str", "int", "float", "bool", "map", "seq"};
  return tag.starts_with(prefix) && std::ranges::count(names, tag.substr(prefix.size())) > 0;
}

/// Turns yaml-cpp's events into nodes, and catches the mistakes that yaml-cpp accepts.
class EventReader final : public YAML::EventHandler {
 public:
  EventReader(const SourceText& source, Diagnostics& diagnostics)
      : source_(source), diagnostics_(diagnostics), tree_(diagnostics) {}

  std::optional<Node>& document() { return tree_.document(); }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (!tree_.document()) return;
    if (!source_.from(mark.pos).starts_with("---")) {
      throw YAML::ParserException{mark, YAML::ErrorMsg::END_OF_MAP};
    }
    fail(source_.place(mark.pos),
         R"(a second document starts here; remove the "---", or use another file)");
  }
  void OnDocumentEnd() override {}

  /// yaml-cpp gives a missing value the position of whatever follows it, and drops the text of
  /// `Null`.
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t start = content_start(mark);
    const std::string_view word = null_word_at(start);
    if (tree_.expects_key()) {
      // yaml-cpp drops a key that is followed by a line end instead of a colon.
      if (word.empty() && source_.at(start) != ':') fail_stray_key(start);
      key_start_ = start;
    }
    const Place place = source_.place(start);
    if (word.empty()) {
      add_missing_value(mark, anchor);
    } else if (tree_.expects_key() || word.starts_with('N')) {
      tree_.add(Node::scalar(std::string{word}, place), anchor);
    } else {
      tree_.add({.place = place}, anchor);
    }
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (tree_.expects_key()) key_start_ = mark.pos;
    tree_.add_alias(anchor, source_.place(mark.pos));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(mark, tag);
    const std::size_t start = content_start(mark);
    const bool plain = tag == "?";
    if (tree_.expects_key()) key_start_ = start;
    if (plain && value == "<<" && tree_.expects_key()) {
      tree_.add_merge_key(source_.place(start));
      return;
    }
    if (plain && in_brackets()) check_split_call(start, value);
    if (valid_utf8_length(value) < value.size()) {
      fail(source_.place(start),
           R"(the escapes \_ and \N are not supported; write \u00a0 or \u0085)");
    }
    const std::size_t text_start = plain ? start : enter_scalar(start, value);
    tree_.add(Node::scalar(value, source_.place(text_start)), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    tree_.open(Node::list(enter_collection(mark, tag, style)), anchor);
  }
  void OnSequenceEnd() override { leave_collection(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    tree_.open(Node::map(enter_collection(mark, tag, style)), anchor);
  }
  void OnMapEnd() override { leave_collection(); }

 private:
  struct Scope {
    bool in_brackets = false;
    std::size_t min_indent = 0;  ///< For a value's lines, from the nearest block collection.
  };

  /// Where a node's content starts, past its anchor and tag and any comments among them.
  std::size_t content_start(const YAML::Mark& mark) const {
    std::size_t offset = mark.pos;
    for (char c = source_.at(offset); c == '&' || c == '!' || c == '#'; c = source_.at(offset))
      offset = source_.skip(source_.find(offset, c == '#' ? "\n" : " \t\n,[]{}"), " \t\n");
    return offset;
  }

  bool in_brackets() const { return scopes_.back().in_brackets; }

  Place enter_collection(const YAML::Mark& mark, std::string_view tag,
                         YAML::EmitterStyle::value style) {
    check_tag(mark, tag);
    const std::size_t start = content_start(mark);
    const auto column = std::min<std::size_t>(mark.column, source_.bytes_into_line(start));
    scopes_.push_back(style == YAML::EmitterStyle::Block ? Scope{false, column + 1}
                                                         : Scope{true, scopes_.back().min_indent});
    return source_.place(start);
  }

  void leave_collection() {
    scopes_.pop_back();
    tree_.close();
  }

  /// The offset of the text of the scalar at `start`, past any quote or block header.
  std::size_t enter_scalar(std::size_t start, std::string_view value) const {
    const char first = source_.at(start);
    if (first == '"' || first == '\'') {
      check_quote(start);
      return start + 1;
    }
    const bool block = (first == '|' || first == '>') && !value.empty();
    return block ? source_.skip(source_.find(start, "\n"), " \n") : start;
  }

  /// The spelling of null at `start`, if that word is the whole of the expected key or value.
  std::string_view null_word_at(std::size_t start) const {
    for (const std::string_view word : {"~", "null", "Null", "NULL"}) {
      if (!source_.from(start).starts_with(word)) continue;
      const std::size_t end = start + word.size();
      const std::size_t next = source_.skip(end, " \t");
      const std::string_view ends = in_brackets() ? "\n,]}" : "\n";
      if (tree_.expects_key() || ends.find(source_.at(next)) != std::string_view::npos) return word;
      if (next > end && source_.at(next) == '#') return word;
    }
    return {};
  }

  void add_missing_value(const YAML::Mark& mark, YAML::anchor_t anchor) {
    const Node* key = tree_.pending_key();
    if (key == nullptr) {
      const bool after_dash = scopes_.size() > 1 && !in_brackets() && !tree_.expects_key();
      tree_.add({.place = source_.place(after_dash ? last_dash(mark.pos) : mark.pos)}, anchor);
    } else if (follows_decimal_comma(key_start_) && source_.at(end_of_key()) != ':') {
      const Diagnostic comma = decimal_comma(key_start_);
      diagnostics_.error(comma.place, "{}", comma.message);
      tree_.drop_pending_key();
    } else {
      if (!in_brackets() && std::cmp_equal(mark.pos, key_start_)) fail_stray_key(key_start_);
      tree_.add({.place = key->place}, anchor);
    }
  }

  /// The offset of the current list's last dash before `offset`.
  std::size_t last_dash(std::size_t offset) const {
    while (offset > 0) {
      --offset;
      const bool dash = source_.at(offset) == '-';
      if (dash && source_.bytes_into_line(offset) < scopes_.back().min_indent) break;
    }
    return offset;
  }

  std::size_t end_of_key() const { return source_.find(key_start_, ":,}\n"); }

  bool follows_decimal_comma(std::size_t start) const {
    return start >= 2 && is_digit(source_.at(start - 2)) && source_.at(start - 1) == ',' &&
           is_digit(source_.at(start));
  }

  Diagnostic decimal_comma(std::size_t fraction) const {
    constexpr std::string_view digits = "0123456789";
    const std::size_t whole = source_.text().find_last_not_of(digits, fraction - 2) + 1;
    return {
        source_.place(fraction - 1),
        fmt::format("a decimal comma ends the value here; write {}.{} with a point",
                    source_.from(whole).substr(0, fraction - 1 - whole),
                    source_.from(fraction).substr(0, source_.skip(fraction, digits) - fraction))};
  }

  [[noreturn]] void fail_stray_key(std::size_t start) const {
    if (follows_decimal_comma(start)) throw ContentError{decimal_comma(start)};
    fail(source_.place(start), R"(expected "key: value" here, with a space after the colon)");
  }

  void check_tag(const YAML::Mark& mark, std::string_view tag) const {
    if (tag == "?" || is_standard_tag(tag)) return;
    // A quoted scalar is given the tag "!" too, without one being written.
    const std::size_t length = content_start(mark) - mark.pos;
    const std::string_view properties = source_.from(mark.pos).substr(0, length);
    const std::size_t tag_start = properties.substr(0, properties.find('#')).find('!');
    if (tag_start != std::string_view::npos) fail_unknown_tag(source_, mark.pos + tag_start);
    if (tag != "!") fail_unknown_tag(source_, source_.find(mark.pos, "!"));
  }

  /// yaml-cpp lets a quote run over the following keys, or to the end of the file.
  void check_quote(std::size_t open) const {
    const std::size_t close = closing_quote(source_.text(), open);
    if (close == source_.text().size()) fail_unclosed_quote(source_, open);
    for (std::size_t i = open; i < close; ++i) {
      if (source_.at(i) != '\n') continue;
      const std::size_t content = source_.skip(i + 1, " ");
      if (source_.at(content) != '\n' && content - i - 1 < scopes_.back().min_indent) {
        fail_unclosed_quote(source_, open);
      }
    }
  }

  /// `{ when: min(a, b) > 1 }` is valid YAML, but means two keys.
  void check_split_call(std::size_t start, std::string_view value) const {
    if (std::ranges::count(value, '(') <= std::ranges::count(value, ')')) return;
    const std::size_t end = source_.skip(start + value.size(), " ");
    if (source_.at(end) != ',') return;
    fail(source_.place(end),
         "inside {{ }} or [ ] a comma ends the value, even after \"(\"; put the whole value "
         "in quotes");
  }

  const SourceText& source_;
  Diagnostics& diagnostics_;
  TreeBuilder tree_;
  std::vector<Scope> scopes_{Scope{}};
  std::size_t key_start_ = 0;
};

/// yaml-cpp may scan a whole file before its first event, and uses 100 bytes a token. So the limit
/// on values is first applied to the characters that separate values, even inside quotes and
/// comments.
void check_punctuation(const SourceText& source) {
  const auto check = [&](std::string_view characters, std::size_t per_value,
                         std::string_view name) {
    const std::size_t limit = limits::document_nodes * per_value;
    std::size_t offset = source.find(0, characters);
    for (std::size_t seen = 0; seen < limit && offset < source.text().size(); ++seen) {
      offset = source.find(offset + 1, characters);
    }
    if (offset == source.text().size()) return;
    fail(source.place(offset), "the file has more than {} {}; split it", limit, name);
  };
  check(",:[{?!&*", 1, "commas, colons, brackets and like signs");
  check("\"'", 2, "quotes");
  check("\n", 1, "lines");
}

std::optional<Node> parse_document(const SourceText& source, Diagnostics& diagnostics) {
  check_punctuation(source);
  std::istringstream stream{std::string{source.text()}};
  EventReader reader{source, diagnostics};
  try {
    YAML::Parser parser{stream};
    // The second call fails if anything follows the document.
    if (parser.HandleNextDocument(reader)) parser.HandleNextDocument(reader);
  } catch (const YAML::Exception& error) {
    fail_yaml_syntax(source, std::max(error.mark.pos, 0), error.msg);
  }
  return std::move(reader.document());
}

}  // namespace

std::optional<Node> read_yaml(std::string_view bytes, const std::string& file_name,
                              Diagnostics& diagnostics) {
  const Place file = Place::in_file(file_name);
  auto text = decode_text(bytes, file, diagnostics);
  if (!text) return std::nullopt;
  const SourceText source{preprocess_yaml(std::move(*text)), file};
  try {
    auto document = parse_document(source, diagnostics);
    if (!document) diagnostics.error(file, "the file is empty apart from comments");
    return document;
  } catch (const ContentError& error) {
    diagnostics.error(error.place, "{}", error.message);
    return std::nullopt;
  }
}

}  // namespace statecast
