#include "embedded/machine.h"

#include <fmt/format.h>

#include "compiler/compile.h"
#include "embedded/chart.h"
#include "embedded/lookup.h"

namespace statecast {
namespace {

Content or_throw(std::optional<Content> content, const Diagnostics& diagnostics) {
  if (content) return std::move(*content);
  std::vector<std::string> lines;
  for (const Diagnostic& error : diagnostics.errors()) lines.push_back(to_string(error));
  throw MachineError{fmt::format("{}", fmt::join(lines, "\n"))};
}

Content load_file(const std::filesystem::path& file, const MachineOptions& options) {
  Diagnostics diagnostics;
  return or_throw(load_game(file, options.overrides, options.vocabulary, diagnostics), diagnostics);
}

Content load_chart(const Chart& chart, MachineOptions& options) {
  chart.add_to(options.vocabulary);
  Node game = Node::map();
  game.set("game", Node::scalar(chart.name()));
  game.set("kinds", Node::map()).set(chart.name(), Node::scalar(chart.name()));
  Diagnostics diagnostics;
  const Documents no_files = [&](const Node& reference) {
    diagnostics.error(reference.place, "a chart that runs alone cannot use the file \"{}\"",
                      reference.text);
    return nullptr;
  };
  auto compiled = compile_game(game, no_files, options.overrides, options.vocabulary, diagnostics);
  return or_throw(
      compiled ? std::optional{Content{std::move(compiled), {}, KindId{}}} : std::nullopt,
      diagnostics);
}

KindId subject_of(const Content& content) {
  if (content.subject) return *content.subject;
  throw MachineError{fmt::format("\"{}\" is a whole game; name one of its behaviour files",
                                 printable(content.game->name))};
}

}  // namespace

Machine::Machine(const std::filesystem::path& file, const MachineOptions& options)
    : Machine(load_file(file, options), options.seed) {}

Machine::Machine(const Chart& chart, MachineOptions options)
    : Machine(load_chart(chart, options), options.seed) {}

Machine::Machine(const Content& content, std::uint64_t seed)
    : game_(content.game), kind_(subject_of(content)), seed_(seed) {
  // The room, if there is one, is made first.
  id_ =
      game_->room && game_->room != kind_ ? EntityId::of(room_entity.index() + 1, 0) : room_entity;
}

void Machine::start() {
  stop();
  world_ = std::make_unique<World>(*game_, WorldOptions{.seed = seed_, .only = kind_});
}

void Machine::stop() {
  orders_.clear();
  if (entity() == nullptr || leaves().empty()) return;
  order(Order::Type::Stop, "");
  tick();
}

bool Machine::is_running() const {
  if (entity() == nullptr) return false;
  const Configuration states = world_->inspect(*entity()).states();
  return states.has_started() && !states.has_ended();
}

void Machine::send(std::string_view event, const Payload& payload) {
  const auto fields = game_->events.payload(game_->events.closest(event));
  std::vector<Word> words;
  std::vector<std::string> names;
  for (const PayloadField& field : fields) {
    const auto given = std::ranges::find(payload, field.name, &Payload::value_type::first);
    std::ranges::copy(given == payload.end() ? Constant::blank(field.type).words
                                             : parse_value(given->second, field.type, *game_, id_),
                      std::back_inserter(words));
    names.push_back(field.name);
  }
  for (const auto& [name, value] : payload) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw MachineError{printable(
        fmt::format(R"(event "{}" carries no "{}"{})", event, name, suggest(name, names)))};
  }
  order(Order::Type::SendEvent, std::string{event}, std::move(words));
}

void Machine::set(std::string_view variable, std::string_view value) {
  order(Order::Type::SetVariable, std::string{variable},
        parse_value(value, find_variable(kind(), variable).type, *game_, id_));
}

void Machine::force(std::string_view state) {
  order(Order::Type::ForceState, kind().behaviour[find_state(kind(), state)].path.text);
}

void Machine::tick(Ticks count) {
  require_started();
  for (; count > 0; --count) {
    world_->step(orders_);
    orders_.clear();
  }
}

std::vector<std::string> Machine::leaves() const {
  std::vector<std::string> names;
  if (entity() == nullptr) return names;
  world_->inspect(*entity()).states().each([&](StateId, const State& state) {
    if (state.is_leaf()) names.push_back(state.name);
  });
  return names;
}

std::string Machine::state() const {
  const std::vector<std::string> names = leaves();
  return names.empty() ? "" : names.front();
}

bool Machine::is_in(std::string_view state) const {
  const StateId id = find_state(kind(), state);
  return entity() != nullptr && world_->inspect(*entity()).states().is_active(id);
}

std::string Machine::get(std::string_view variable) const {
  const Variable& found = find_variable(kind(), variable);
  if (entity() == nullptr)
    throw MachineError{"the machine has not been started, or has removed itself"};
  std::vector<Word> words(found.type.words());
  for (std::size_t part = 0; part < words.size(); ++part)
    words[part] = world_->inspect(*entity()).get(found, part);
  return found.type.base == Type::Text ? unpack_text(words) : format_value(found.type, words);
}

std::string Machine::why() const {
  std::string text;
  if (entity() == nullptr) return text;
  const Self self = world_->inspect(*entity());
  if (const auto hold = explain_hold(self)) text += "  " + *hold + "\n";
  for (const Candidate& candidate : explain(self)) {
    text += describe(kind().behaviour, candidate) + "\n";
  }
  for (const ActivityReport& report : explain_activities(self)) {
    text += describe(kind().behaviour, report) + "\n";
  }
  return text;
}

void Machine::require_started() const {
  if (!world_) throw MachineError{"the machine has not been started"};
}

void Machine::order(Order::Type type, std::string name, std::vector<Word> words) {
  require_started();
  orders_.emplace_back(Order{type, id_, std::move(name), std::move(words)});
}

}  // namespace statecast
