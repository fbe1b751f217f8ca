#include <fmt/format.h>

#include "compiler/compile.h"
#include "embedded/inspectable_machine.h"
#include "embedded/lookup.h"

namespace statecast {
namespace {

Content load_file(const std::filesystem::path& file, const MachineOptions& options) {
  Diagnostics diagnostics;
  auto content = load_game(file, options.overrides, options.vocabulary, diagnostics);
  if (!content) throw MachineError{error_lines(diagnostics)};
  return std::move(*content);
}

Content load_chart(const Chart& chart, MachineOptions& options) {
  chart.add_to(options.vocabulary);
  Node game = Node::map();
  game.set("game", Node::scalar(chart.name()));
  game.set("kinds", Node::map()).set(chart.name(), Node::scalar(chart.name()));
  Diagnostics diagnostics;
  const auto no_files = [&](const Node& reference) {
    diagnostics.error(reference.place, "a chart that runs alone cannot use the file \"{}\"",
                      reference.text);
    return nullptr;
  };
  auto compiled = compile_game(game, no_files, options.overrides, options.vocabulary, diagnostics,
                               {}, no_files);
  if (!compiled) throw MachineError{error_lines(diagnostics)};
  return {.game = std::move(compiled), .subject = KindId{}};
}

KindId subject_of(const Content& content) {
  if (content.subject) return *content.subject;
  throw MachineError{fmt::format("\"{}\" is a whole game; name one of its behaviour files",
                                 printable(content.game->name))};
}

}  // namespace

Machine::Instance::Instance(const Content& content, std::uint64_t world_seed)
    : game(content.game), kind_id(subject_of(content)), seed(world_seed) {
  // The room entity, if the game has one, is created first and takes the first id.
  id = game->room && game->room != kind_id ? EntityId::of(room_entity.index() + 1, 0) : room_entity;
}

Machine::Machine(const std::filesystem::path& file, const MachineOptions& options)
    : Machine(std::make_unique<Instance>(load_file(file, options), options.seed)) {}

Machine::Machine(const Chart& chart, MachineOptions options)
    : Machine(std::make_unique<Instance>(load_chart(chart, options), options.seed)) {}

Machine::Machine(std::unique_ptr<Instance> instance) : instance_(std::move(instance)) {}
Machine::Machine(Machine&&) noexcept = default;
Machine& Machine::operator=(Machine&&) noexcept = default;
Machine::~Machine() = default;

Tick Machine::now() const { return instance_->world ? instance_->world->now() : Tick{}; }

void Machine::start() {
  stop();
  instance_->world = std::make_unique<World>(
      *instance_->game, WorldOptions{.seed = instance_->seed, .only = instance_->kind_id});
}

void Machine::stop() {
  instance_->orders.clear();
  if (instance_->entity() == nullptr || leaves().empty()) return;
  instance_->order(Order::Type::Stop, "");
  tick();
}

bool Machine::is_running() const {
  if (instance_->entity() == nullptr) return false;
  const Configuration states = instance_->view().states();
  return states.has_started() && !states.has_ended();
}

void Machine::send(std::string_view event, const Payload& payload) {
  const auto fields = instance_->game->events.payload(instance_->game->events.closest(event));
  const auto names = names_of(fields, &PayloadField::name);
  std::vector<Word> words = pack_payload(fields, [&](const PayloadField& field) {
    const auto given = std::ranges::find(payload, field.name, &Payload::value_type::first);
    return given == payload.end()
               ? Constant::blank(field.type).words
               : parse_value(given->second, field.type, *instance_->game, instance_->id);
  });
  for (const auto& [name, value] : payload) {
    if (std::ranges::find(names, name) != names.end()) continue;
    throw MachineError{printable(
        fmt::format(R"(event "{}" carries no "{}"{})", event, name, suggest(name, names)))};
  }
  instance_->order(Order::Type::SendEvent, std::string{event}, std::move(words));
}

void Machine::set(std::string_view variable, std::string_view value) {
  instance_->order(Order::Type::SetVariable, std::string{variable},
                   parse_value(value, find_variable(instance_->kind(), variable).type,
                               *instance_->game, instance_->id));
}

void Machine::force(std::string_view state) {
  instance_->order(Order::Type::ForceState,
                   instance_->kind().behaviour[find_state(instance_->kind(), state)].path.text);
}

void Machine::tick(Ticks count) {
  instance_->require_started();
  for (; count > 0; --count) {
    instance_->world->step(instance_->orders);
    instance_->orders.clear();
  }
}

std::vector<std::string> Machine::leaves() const {
  std::vector<std::string> names;
  if (instance_->entity() == nullptr) return names;
  instance_->view().states().each([&](StateId, const State& state) {
    if (state.is_leaf()) names.push_back(state.name);
  });
  return names;
}

std::string Machine::state() const {
  const std::vector<std::string> names = leaves();
  return names.empty() ? "" : names.front();
}

bool Machine::is_in(std::string_view state) const {
  const StateId id = find_state(instance_->kind(), state);
  return instance_->entity() != nullptr && instance_->view().states().is_active(id);
}

std::string Machine::get(std::string_view variable) const {
  const Variable& found = find_variable(instance_->kind(), variable);
  if (instance_->entity() == nullptr)
    throw MachineError{"the machine has not been started, or has removed itself"};
  return plain_value(found.type, instance_->view().value(found));
}

std::string Machine::why() const {
  std::string text;
  if (instance_->entity() == nullptr) return text;
  const EntityView self = instance_->view();
  if (const auto hold = explain_hold(self)) text += "  " + *hold + "\n";
  for (const TransitionReport& candidate : explain(self)) {
    text += describe(instance_->kind().behaviour, candidate) + "\n";
  }
  for (const ActivityReport& report : explain_activities(self)) {
    text += describe(instance_->kind().behaviour, report) + "\n";
  }
  return text;
}

void Machine::Instance::require_started() const {
  if (!world) throw MachineError{"the machine has not been started"};
}

void Machine::Instance::order(Order::Type type, std::string name, std::vector<Word> words) {
  require_started();
  orders.emplace_back(Order{type, id, std::move(name), std::move(words)});
}

}  // namespace statecast
