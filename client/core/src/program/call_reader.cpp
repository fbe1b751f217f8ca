// Makes a program's actions and activities, with the built-in parts' own code.
#include "model/action_activity.h"
#include "model/part_call.h"
#include "program/kind_reader.h"

namespace statecast::client {
namespace {

/// Gives a part the answers that the server's compiler gave it, each checked as the compiler would.
class RecordedArguments final : public Arguments {
 public:
  RecordedArguments(const KindReader& reader, const wire::Call& call)
      : reader_(reader), call_(call) {}

  const GameDescription& game() const override { return reader_.game; }
  const BodyShape& own_shape() const override { return reader_.kind.shape(); }
  KindId own_kind() const override { return reader_.kind.id; }
  bool has(std::string_view key) const override { return find(Role::Given, key) != nullptr; }
  void error(std::string_view /*key*/, std::string_view /*message*/) const override { refuse(); }
  void warning(std::string_view /*key*/, std::string_view /*message*/) const override {}
  /// Parts read text only for their messages.
  std::string text(std::string_view /*key*/) const override { return {}; }

  bool flag(std::string_view key, bool /*otherwise*/) const override {
    return word(Role::Number, key) != 0;
  }
  Fixed constant(std::string_view key, Fixed otherwise, Fixed low, Fixed high) const override {
    const Word raw = word(Role::Number, key);
    return raw == otherwise.raw() ? otherwise : reader_.number(raw, low, high);
  }
  Word integer(std::string_view key, Word otherwise, Word low, Word high) const override {
    return constant(key, Fixed::from_raw(otherwise), Fixed::from_raw(low), Fixed::from_raw(high))
        .raw();
  }
  Word send_tag(std::string_view key) const override { return word(Role::Number, key); }
  Word cancel_tag(std::string_view key) const override { return word(Role::Number, key); }

  std::vector<std::unique_ptr<const Arguments>> items(std::string_view key) const override {
    return reader_.copier.list(calls(Role::Items, key),
                               [&](const wire::Call& item) -> std::unique_ptr<const Arguments> {
                                 return std::make_unique<RecordedArguments>(reader_, item);
                               });
  }

  Expression value(std::string_view key, const Type& type,
                   std::string_view /*otherwise*/) const override {
    const wire::Formula* found = formula(key);
    return found != nullptr ? Expression{read_formula(reader_, *found, type.words())}
                            : Expression{};
  }
  Expression watched(std::string_view key, const Type& type,
                     std::string_view otherwise) const override {
    return value(key, type, otherwise);
  }
  Expression condition(std::string_view key) const override { return value(key, Type::Bool, ""); }

  std::vector<Assignment> assignments(std::string_view key, KindId /*kind*/) const override {
    std::vector<Assignment> result;
    each_pair(Role::Assignments, key, [&](Word slot, const wire::Formula& formula) {
      if (const Variable* collection = reader_.collection(slot))
        return result.push_back({collection, Expression{read_edit(reader_, formula, *collection)}});
      const Expression value{read_formula(reader_, formula)};
      result.push_back({&reader_.assigned(slot, size_of(value)), value});
    });
    return result;
  }
  Assignment edit(std::string_view key, Edit /*edit*/) const override {
    const std::vector<Assignment> found = assignments(key, own_kind());
    return reader_.require(found.size() == 1, mismatch) ? found[0] : Assignment{};
  }
  Expression loop(std::string_view key, FunctionRef<void()> read) const override {
    const wire::Formula* found = formula(key);
    return found != nullptr ? Expression{read_loop(reader_, *found, read)} : Expression{};
  }
  const Variable* variable(std::string_view key) const override {
    return &reader_.variable(word(Role::Variable, key));
  }

  EventId event(std::string_view key) const override {
    return reader_.event(word(Role::Event, key));
  }
  EventTemplate payload(std::string_view key, EventId event) const override {
    EventTemplate made{event};
    each_pair(Role::Payload, key, [&](Word first, const wire::Formula& formula) {
      const Expression value{read_formula(reader_, formula)};
      const Word last_place = std::ssize(made.defaults) - static_cast<Word>(size_of(value));
      if (reader_.require(first >= 0 && first <= last_place, mismatch))
        made.values.emplace_back(first, value);
    });
    return made;
  }

  Actions actions(std::string_view key) const override {
    return read_actions(reader_, calls(Role::Actions, key));
  }
  std::unique_ptr<const Activity> activity(std::string_view key) const override {
    auto found = activities(key);
    return reader_.require(found.size() == 1, mismatch) ? std::move(found[0]) : nullptr;
  }
  std::vector<std::unique_ptr<const Activity>> activities(std::string_view key) const override {
    auto found = reader_.copier.list(calls(Role::Activities, key), [&](const wire::Call& call) {
      return read_activity(reader_, call);
    });
    if (!reader_.require(!found.empty(), mismatch)) found.clear();
    return found;
  }

  std::optional<AnimatorStateId> animator_state(std::string_view key) const override {
    const std::span<const Word> found = words(Role::AnimatorState, key);
    const auto is_index = [](Word index, const auto& items) {
      return index >= 0 && index < std::ssize(items);
    };
    const std::vector<LayerRules>& layers = reader_.kind.animator_rules.layers;
    if (!reader_.require(found.size() == 2 && is_index(found[0], layers), mismatch))
      return std::nullopt;
    const AnimatorStateId id{static_cast<std::size_t>(found[0]),
                             static_cast<std::uint16_t>(found[1])};
    reader_.require(layers[id.layer].play_request && is_index(found[1], layers[id.layer].states),
                    mismatch);
    return id;
  }
  const Variable* animator_flag(std::string_view key, AnimatorFlag flag) const override {
    return &reader_.variable(word(static_cast<Role>(PartArgument::role_of(flag)), key));
  }

  // No predicted part asks these.
  bool is_inside(std::string_view /*part*/) const override { return refuse<bool>(); }
  Vec3 box_size(std::string_view /*key*/) const override { return refuse<Vec3>(); }
  std::optional<std::size_t> choice(std::string_view /*key*/) const override {
    return refuse<std::size_t>();
  }
  Expression route(std::string_view /*key*/) const override { return refuse<Expression>(); }
  void with_other(FunctionRef<void()> /*read*/) const override { refuse(); }
  Slot remember(std::string_view /*what*/) const override { return refuse<Slot>(); }
  std::optional<KindId> kind(std::string_view /*key*/) const override { return refuse<KindId>(); }
  std::vector<KindId> kinds(std::string_view /*key*/) const override {
    return refuse<std::vector<KindId>>();
  }
  KindChoice kind_choice(std::string_view /*key*/,
                         std::string_view /*assignments_key*/) const override {
    return refuse<KindChoice>();
  }
  TravelRequest travel_request() const override { return refuse<TravelRequest>(); }
  bool is_in_exchange() const override { return refuse<bool>(); }
  Actions reversible_actions(std::string_view /*key*/) const override { return refuse<Actions>(); }
  KindSet all_kinds() const override { return refuse<KindSet>(); }
  void allow_rewind(const KindSet& /*kinds*/) const override { refuse(); }
  void require_team(std::string_view /*key*/) const override { refuse(); }
  EventId emitted_event(std::string_view /*key*/, Audience /*to*/) const override {
    return refuse<EventId>();
  }
  const Variable* output(std::string_view /*field*/, const Constant& /*initial*/) const override {
    return refuse<const Variable*>();
  }
  EventId output_event(std::string_view /*field*/) const override { return refuse<EventId>(); }
  void show_view_cone(Fixed /*range*/, Fixed /*field_of_view*/) const override { refuse(); }
  void explain_with(const SenseExplainer& /*explainer*/) const override { refuse(); }

 private:
  using Role = wire::ArgumentRole;
  static_assert(index_of(Role::MAX) == index_of(PartArgument::Role::Fading));

  static constexpr const char* mismatch = "a call's arguments do not fit its part";

  static std::size_t size_of(const Expression& value) {
    return value.compiled().result.parts.size();
  }

  template <typename Result = void>
  Result refuse() const {
    reader_.require(false, mismatch);
    return Result();
  }

  const wire::CallArgument* find(Role role, std::string_view key) const {
    for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(call_.arguments()); ++i) {
      const wire::CallArgument* argument = call_.arguments()->Get(i);
      if (argument->role() == role && argument->key()->string_view() == key) return argument;
    }
    return nullptr;
  }
  const WireCalls* calls(Role role, std::string_view key) const {
    const wire::CallArgument* argument = find(role, key);
    return argument == nullptr ? nullptr : argument->calls();
  }
  std::span<const Word> words(Role role, std::string_view key) const {
    const wire::CallArgument* argument = find(role, key);
    return reader_.copier.view(argument == nullptr ? nullptr : argument->words());
  }
  Word word(Role role, std::string_view key) const {
    const std::span<const Word> found = words(role, key);
    return reader_.require(found.size() == 1, mismatch) ? found[0] : 0;
  }
  /// The one expression under the key. Null after a fault.
  const wire::Formula* formula(std::string_view key) const {
    const wire::CallArgument* argument = find(Role::Expression, key);
    const bool has_one =
        argument != nullptr && flatbuffers::VectorLength(argument->formulas()) == 1;
    return reader_.require(has_one, mismatch) ? argument->formulas()->Get(0) : nullptr;
  }
  /// Visits each word with its formula.
  void each_pair(Role role, std::string_view key,
                 FunctionRef<void(Word, const wire::Formula&)> visit) const {
    const wire::CallArgument* argument = find(role, key);
    if (argument == nullptr) return;
    const std::span<const Word> firsts = words(role, key);
    reader_.require(firsts.size() == flatbuffers::VectorLength(argument->formulas()), mismatch);
    for (flatbuffers::uoffset_t i = 0; i < firsts.size() && reader_.copier.ok(); ++i)
      visit(firsts[i], *argument->formulas()->Get(i));
  }

  const KindReader& reader_;
  const wire::Call& call_;
};

/// Empty unless one of `parts` has the call's name, and is predicted.
template <typename Made>
Made make_part(const KindReader& reader, const std::vector<Part<Made>>& parts,
               const wire::Call& call) {
  const auto part = std::ranges::find(parts, call.name()->string_view(), &Part<Made>::name);
  if (part == parts.end() || !part->is_predicted) return {};
  RecordedArguments arguments{reader, call};
  return part->make(arguments);
}

Action read_action(const KindReader& reader, const wire::Call& call) {
  reader.add_work(1);
  if (call.name()->size() == 0) return [](Self& /*self*/) {};
  Action action = make_part(reader, reader.vocabulary.actions(), call);
  reader.require(action != nullptr, "a call names no part that a client runs");
  return action;
}

}  // namespace

Actions read_actions(const KindReader& reader, const WireCalls* source) {
  return {reader.copier.list(source,
                             [&](const wire::Call& call) { return read_action(reader, call); })};
}

std::unique_ptr<const Activity> read_activity(const KindReader& reader, const wire::Call& source) {
  auto activity = make_part(reader, reader.vocabulary.activities(), source);
  if (!activity) return std::make_unique<ActionActivity>(read_action(reader, source));
  // Each composite around it copies these names.
  for (const std::string& word : activity->memory()) reader.copier.spend(sizeof word + word.size());
  return activity;
}

}  // namespace statecast::client
