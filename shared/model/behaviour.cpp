#include "model/behaviour.h"

namespace statecast {

const Type& type_of(const Variable& variable) { return variable.type; }

std::vector<StateId> Behaviour::find_states(std::string_view name, StateId from) const {
  const std::string ending = std::string{"/"}.append(name);
  std::vector<StateId> found;
  for (StateId scope = from; scope != StateId::None; scope = (*this)[scope].parent) {
    // A direct child wins over a namesake further down.
    const std::string path =
        scope == StateId::Root ? ending.substr(1) : (*this)[scope].path.text + ending;
    const auto child = states_by_key.find(name_key(path));
    if (child != states_by_key.end() && child->second != StateId::Root) return {child->second};

    for (std::size_t i = index_of(scope) + 1; i < index_of((*this)[scope].end); ++i) {
      if (states[i].path.text.ends_with(ending)) found.push_back(static_cast<StateId>(i));
    }
    if (!found.empty()) break;
  }
  return found;
}

StateId Behaviour::common_ancestor(StateId a, StateId b) const {
  while (!is_within(b, a)) a = (*this)[a].parent;
  return a;
}

bool Behaviour::coexist(StateId a, StateId b) const {
  const StateId common = common_ancestor(a, b);
  return common == a || common == b || (*this)[common].type == State::Type::Parallel;
}

bool Behaviour::can_enter_together(StateId a, StateId b) const {
  // A history may stand for anything inside its parent.
  const auto extent = [&](StateId id) {
    return (*this)[id].is_history() ? (*this)[id].parent : id;
  };
  const StateId common = common_ancestor(extent(a), extent(b));
  return common != extent(a) && common != extent(b) &&
         (*this)[common].type == State::Type::Parallel;
}

TransitionOrder::TransitionOrder(std::vector<const Transition*> own,
                                 const TransitionOrder& inherited)
    : own_(std::move(own)) {
  std::ranges::stable_sort(own_, std::greater{}, &Transition::priority);
  // Moves the leading transitions of `from` that have at least this priority into a run.
  const auto take = [&](Run& from, int least) {
    const auto count =
        std::ranges::upper_bound(from, least, std::greater{}, &Transition::priority) - from.begin();
    if (count > 0) runs_.push_back(from.first(count));
    from = from.subspan(count);
  };
  constexpr int any = std::numeric_limits<int>::min();
  Run inner = own_;
  for (Run outer : inherited.runs_) {
    while (!outer.empty()) {
      take(inner, outer.front()->priority);
      take(outer, inner.empty() ? any : inner.front()->priority + 1);
    }
  }
  take(inner, any);
}

std::span<const Variable> velocity_variables() {
  static const std::array<Variable, 4> variables{
      {{Name{"velocity"}, Type::Vector, first_velocity_slot},
       {Name{"velocity.x"}, Type::Float, first_velocity_slot + 1},
       {Name{"velocity.y"}, Type::Float, first_velocity_slot + 2},
       {Name{"velocity.z"}, Type::Float, first_velocity_slot + 3}}};
  return variables;
}

bool Variable::is_reversible() const {
  return set_by.empty() && goal == nullptr && !type.is_trigger() && slot < owner_slot;
}

const Variable& owner_variable() {
  static const Variable owner{Name{"owner"}, Type::Entity, owner_slot};
  return owner;
}

const Variable* velocity_variable_at(Word slot) {
  const std::span<const Variable> variables = velocity_variables();
  const auto found = std::ranges::find(variables, slot, &Variable::slot);
  return found == variables.end() ? nullptr : &*found;
}

}  // namespace statecast
