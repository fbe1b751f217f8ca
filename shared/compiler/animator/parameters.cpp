// An animator's parameters and the weights of its layers, which become variables of its kind.
#include "compiler/animator/draft.h"
#include "document/scalars.h"

namespace statecast {
namespace {

/// Adds `variable` as `fields` describe it: with a hidden goal beside it, if it is damped.
const Variable* add_input(Context& context, Variable variable, const Fields& fields,
                          const Constant& unless_given) {
  AnimatorRules& rules = context.kind->kind.animator_rules;
  const Node* follows = fields.find("follows");
  if (follows != nullptr && !is_null(*follows)) variable.set_by = "what it follows";
  const Node* written = fields.find("initial");
  const Constant initial = written == nullptr
                               ? unless_given
                               : context.constant(*written, variable.type).value_or(unless_given);
  if (variable.bounds.clamp(initial.words[0]) != initial.words[0]) {
    context.diagnostics().error(written->place, "a layer's weight is from 0 to 1");
  }

  const Ticks damping = context.duration(fields.find("damping"));
  if (damping > 0 && variable.type.base != Type::Float) {
    context.diagnostics().error(fields.find("damping")->key_place, "only a float can be damped");
  } else if (damping > 0) {
    Variable goal = variable;
    goal.name = Name{variable.name.text + ".goal"};
    goal.set_by = "setting the parameter itself";
    variable.goal = add_variable(context, std::move(goal), &initial);
    variable.has_rate = true;
  }
  variable.visible_to = Visibility::All;
  const Variable* added = add_variable(context, std::move(variable), &initial);
  if (added == nullptr) return nullptr;
  rules.pace_reads |= reads_slot(added->slot);
  if (added->goal != nullptr) {
    rules.pace_reads |= reads_slot(added->goal->slot);
    rules.dampings.push_back({added, damping});
  }
  return added;
}

StateBinding read_state_binding(Context& context, const Variable& variable, const Node& map) {
  StateBinding binding{&variable, {}, context.behaviour().initial[variable.slot]};
  for (const Node& entry : map.items) {
    const auto state = context.find_state(entry.key_node());
    const auto value = context.constant(entry, variable.type);
    if (state && value) binding.values.emplace_back(*state, value->words[0]);
  }
  return binding;
}

/// The scope of a "follows" expression, where a parameter's name means the built-in that it hides.
class FollowedNames final : public Scope {
 public:
  FollowedNames(Context& context, const Variable& follower)
      : context_(context), follower_(follower.name.text) {}

  std::optional<Symbol> find(std::string_view name) override {
    return name == follower_ ? context_.find("self." + follower_) : context_.find(name);
  }
  Symbol member(std::string_view name) override { return context_.member(name); }
  Symbol in_state(std::string_view name) override { return context_.in_state(name); }
  std::optional<Symbol::Defined> definition(std::string_view name) override {
    return context_.definition(name);
  }
  void note_use(const Definition& definition) override { context_.note_use(definition); }
  void note_state(const StateMention& mention) const override { context_.note_state(mention); }
  const Game* game_of_members() const override { return context_.game_of_members(); }
  std::vector<std::string> names() const override { return context_.names(); }
  Ticks tick_rate() const override { return context_.tick_rate(); }

 private:
  Context& context_;
  std::string follower_;
};

}  // namespace

void declare_parameter(Context& context, const Node& entry) {
  GameDraft& draft = context.draft;
  if (!draft.check_name(entry, "a parameter")) return;
  const Fields fields = draft.fields(entry, grammar::parameter);
  Variable variable{.name = Name{entry.key}, .place = entry.key_place};
  if (const Node* type = fields.find("type")) {
    variable.type =
        static_cast<Type::Base>(draft.choice(*type, grammar::parameter_type).value_or(0));
  }
  const Constant blank = Constant::blank(variable.type);
  if (const Variable* added = add_input(context, std::move(variable), fields, blank)) {
    context.kind->kind.animator_rules.parameters.push_back(added);
  }
}

Operand declare_weight(Context& context, const Node& layer, const Node* written) {
  static const Node absent;
  const Fields fields =
      context.draft.fields(written != nullptr ? *written : absent, grammar::weight);
  const Variable* added = add_input(
      context,
      {.name = Name{layer.key + ".weight"}, .bounds = {0, Fixed::scale}, .place = layer.key_place},
      fields, {Type::Float, {Fixed::scale}});
  return {Fixed::one(), added != nullptr ? std::optional{added->slot} : std::nullopt};
}

void define_binding(Context& context, const std::string& variable, const Node& entry) {
  const Node* value = entry.find("follows");
  const Variable* bound = context.behaviour().find_variable(variable);
  if (value == nullptr || is_null(*value) || bound == nullptr) return;
  AnimatorRules& rules = context.kind->kind.animator_rules;
  if (bound->type.is_trigger()) {
    context.diagnostics().error(value->key_place, "a trigger cannot follow a value");
  } else if (value->is_map()) {
    rules.state_bindings.push_back(read_state_binding(context, *bound, *value));
  } else {
    FollowedNames names{context, *bound};
    if (auto followed = compile_expression(*value, {bound->type}, names, context.diagnostics())) {
      rules.bindings.push_back({bound, Expression{std::move(*followed)}});
    }
  }
}

Operand read_operand(Context& context, const Node* node) {
  if (node == nullptr) return {};
  const auto& parameters = context.kind->kind.animator_rules.parameters;
  const auto named = std::ranges::find_if(
      parameters, [&](const Variable* parameter) { return parameter->name.text == node->text; });
  if (named != parameters.end() && (*named)->type.base == Type::Float) {
    return {.parameter = (*named)->slot};
  }
  if (is_percentage(*node) || Fixed::parse(node->text) || parse_unsigned(node->text)) {
    constexpr Fixed furthest = Fixed::from_int(limits::blend_coordinate);
    return {read_portion(context, node, Fixed::one(), -furthest, furthest)};
  }
  std::vector<std::string> floats;
  for (const Variable* parameter : parameters) {
    if (parameter->type.base == Type::Float) floats.push_back(parameter->name.text);
  }
  read_choice(*node, "float parameter", floats, context.diagnostics());
  return {};
}

}  // namespace statecast
