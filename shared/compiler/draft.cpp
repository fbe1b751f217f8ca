#include "compiler/draft.h"

#include <algorithm>

namespace statecast {
namespace {

std::size_t count_nodes(const Node& node) {
  // A long expression costs as much as many short ones.
  std::size_t count = 1 + node.text.size() / 16;
  for (const Node& item : node.items) count += count_nodes(item);
  return count;
}

}  // namespace

std::string unused_word_name(std::string_view owner, std::string_view what,
                             std::span<const Name> taken) {
  std::string name = fmt::format("{} ({})", owner, what);
  for (int n = 2; std::ranges::find(taken, name_key(name), &Name::key) != taken.end(); ++n)
    name = fmt::format("{} ({} {})", owner, what, n);
  return name;
}

Slot KindDraft::add_word(std::string name, Word initial) {
  kind.behaviour.persistent_names.emplace_back(std::move(name));
  kind.behaviour.initial.push_back(initial);
  return static_cast<Slot>(kind.behaviour.initial.size() - 1);
}

std::optional<std::size_t> GameDraft::choice(const Node& node, const Choices& among) const {
  std::string what{among.name};
  std::ranges::replace(what, '_', ' ');
  return read_choice(node, what, among.words, diagnostics);
}

const Node* GameDraft::open(const Node& reference) {
  if (nodes_used > limits::game_nodes || !read_text(reference, diagnostics)) return nullptr;
  const Node* document = vocabulary.behaviour(reference.text);
  if (document != nullptr) {
    game.extensions.insert("behaviour " + reference.text);
  } else {
    document = documents(reference);
  }
  is_incomplete |= document == nullptr;
  return document != nullptr && charge(*document, reference.place) ? document : nullptr;
}

bool GameDraft::charge(const Node& node, const Place& use) {
  if (nodes_used > limits::game_nodes) return false;
  nodes_used += count_nodes(node);
  if (nodes_used <= limits::game_nodes) return true;
  diagnostics.error(
      use,
      "the game is too large: counting each use of a file or a named action, it has over {} values",
      limits::game_nodes);
  return false;
}

bool GameDraft::check_name(const Node& item, std::string_view what) const {
  const std::string& name = item.key;
  if (!name.empty() && name.size() <= limits::name_bytes && printable(name) == name) return true;
  diagnostics.error(item.key_place, "the name of {} needs 1 to {} bytes, and no control characters",
                    what, limits::name_bytes);
  return false;
}

CompiledExpression Context::expression(const Node& node, const Expected& expected) {
  if (auto compiled = compile_expression(node, expected, *this, diagnostics())) {
    return std::move(*compiled);
  }
  CompiledExpression blank;
  blank.result.type = expected.type.value_or(Type{});
  blank.result.parts.resize(blank.result.type.words());
  return blank;
}

std::optional<Constant> Context::constant(const Node& node, const std::optional<Type>& type,
                                          bool is_plain) {
  const auto compiled = compile_expression(node, {type, false, is_plain}, *this, diagnostics());
  if (!compiled) return std::nullopt;
  auto value = compiled->constant();
  if (!value) {
    diagnostics().error(node.place,
                        "this must be known when the game loads: use numbers and tuning");
  }
  for (const CompiledExpression::Term& term : compiled->named) {
    if (constants != nullptr) constants->insert(term.name);
  }
  return value;
}

Fixed Context::number(const Node* node, Fixed otherwise, Fixed low, Fixed high, bool whole) {
  const auto value = node == nullptr ? std::nullopt : constant(*node, Type::Float);
  if (!value) return otherwise;
  const Fixed number = value->number();
  if (number >= low && number <= high && (!whole || number.floor() == number.ceil())) return number;
  diagnostics().error(node->place, "{} must be a {}number from {} to {}, but is {}",
                      node->key.empty() ? "this" : node->key, whole ? "whole " : "", to_string(low),
                      to_string(high), to_string(number));
  return otherwise;
}

Word Context::integer(const Node* node, Word otherwise, Word low, Word high) {
  return number(node, Fixed::from_int(otherwise), Fixed::from_int(low), Fixed::from_int(high), true)
      .floor();
}

Vec3 Context::size(const Node& node) {
  constexpr Vec3 unit{Fixed::one(), Fixed::one(), Fixed::one()};
  const Vec3 size = constant(node, Type::Vector).value_or(Constant::of(unit)).vector();
  const auto [least, most] = std::minmax({size.x, size.y, size.z});
  if (least >= Fixed::ratio(1, 100) && most <= Fixed::from_int(limits::solid_level_metres))
    return size;
  diagnostics().error(node.place, "a box must be at least 0.01 wide, high and deep, and at most {}",
                      limits::solid_level_metres);
  return unit;
}

Ticks Context::duration(const Node* node) {
  constexpr Fixed longest = Fixed::from_int(1'000'000);
  return draft.game.settings.ticks(number(node, {}, {}, longest));
}

const Kind* read_kind(const Game& game, const Node& name, Diagnostics& diagnostics) {
  std::vector<std::string> known;
  for (const Kind& kind : game.kinds) {
    if (kind.id != game.room) known.push_back(kind.name.text);
  }
  const auto index = read_choice(name, "kind", known, diagnostics);
  return index ? game.find_kind(known[*index]) : nullptr;
}

std::optional<KindId> Context::find_kind(const Node& name) const {
  const Kind* found = read_kind(draft.game, name, diagnostics());
  return found != nullptr ? std::optional{found->id} : std::nullopt;
}

EventId Context::event(const Node& name) const {
  std::string text = read_text(name, diagnostics()).value_or("*");
  // As in SCXML, "hurt.*" and "hurt." both mean "hurt".
  if (text.ends_with(".*")) text.pop_back();
  if (text.ends_with('.')) text.pop_back();
  if (text.empty() || text.size() > limits::name_bytes || text.find(' ') != std::string::npos) {
    diagnostics().error(name.place,
                        "an event's name needs 1 to {} bytes and no spaces; write "
                        "several as a list",
                        limits::name_bytes);
    return EventId::Any;
  }
  if (draft.index != nullptr && kind != nullptr && text.starts_with(completion_prefix)) {
    const std::string_view completed =
        std::string_view{name.text}.substr(0, text.size()).substr(completion_prefix.size());
    if (const auto found = behaviour().find_states(completed); found.size() == 1)
      note_state({name, completed, completed, &behaviour()[found.front()]});
  }
  const auto id = draft.game.events.add(text);
  if (!id) diagnostics().error(name.place, "a game may have at most {} events", limits::events);
  return id.value_or(EventId::Any);
}

const Variable* Context::settable(const Node& name, const Kind& of) const {
  const auto text = read_text(name, diagnostics());
  if (!text) return nullptr;
  const Variable* variable = of.behaviour.find_variable(*text);
  if (variable == nullptr) {
    std::vector<std::string> known;
    for (const Variable& other : of.behaviour.variables) {
      if (other.set_by.empty()) known.push_back(other.name.text);
    }
    diagnostics().error(name.place, "{} has no variable named \"{}\"{}", of.name.text, *text,
                        suggest(*text, known));
  } else if (!variable->set_by.empty()) {
    diagnostics().error(name.place, "\"{}\" cannot be set here: it is set by {}", *text,
                        variable->set_by);
  } else if (sets != nullptr && &of == &kind->kind) {
    sets->push_back(variable);
  }
  return variable;
}

std::vector<Assignment> Context::assignments(std::span<const Node> entries, const Kind& of,
                                             bool is_plain) {
  std::vector<Assignment> result;
  for (const Node& entry : entries) {
    const Variable* variable = draft.game.find_settable_builtin(of, entry.key);
    if (variable == nullptr) variable = settable(entry.key_node(), of);
    if (variable != nullptr) {
      result.push_back({variable, Expression{expression(entry, {variable->type, true, is_plain})}});
    }
  }
  return result;
}

}  // namespace statecast
