#include "host/saves/character.h"

namespace statecast::saves {

SavedValues initial_values(const Behaviour& behaviour) {
  SavedValues values;
  for (const Variable* variable : behaviour.saved)
    values.push_back(behaviour.initial_value(*variable));
  return values;
}

Character::Character(std::shared_ptr<const Game> game, const Kind& kind, Json save)
    : game_(std::move(game)), kind_(kind), save_(std::move(save)) {
  const SavedValues initial = initial_values(kind.behaviour);
  const Json& latest = save_.at("variables");
  const Json kept = save_.value("kept", Json::object());
  for (std::size_t i = 0; const Variable* variable : kind.behaviour.saved) {
    const std::string& name = variable->name.text;
    Json stored = kept.value(name, Json::array());
    is_whole_ &= stored.empty();
    if (latest.contains(name)) stored.insert(stored.begin(), latest[name]);
    std::optional<LoadedVariable>& loaded = variables_.emplace_back();
    if (!stored.empty()) {
      loaded.emplace(variable->type, variable->bounds, initial[i], std::move(stored));
      is_whole_ &= loaded->kept().empty();
    }
    ++i;
  }
}

Json Character::save_with(const SavedValues& values) const {
  Json save = save_;
  Json kept = save.value("kept", Json::object());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Variable& variable = *kind_.behaviour.saved[i];
    const std::string& name = variable.name.text;
    const std::optional<LoadedVariable>& loaded = variables_[i];
    if (!loaded) {
      save["variables"][name] = to_saved_value(variable.type, values[i]);
    } else if (values[i] != loaded->words()) {
      save["variables"][name] = loaded->to_json(values[i]);
      kept[name] = loaded->kept();
      if (loaded->kept().empty()) kept.erase(name);
    }
  }
  save.erase("kept");
  if (!kept.empty()) save["kept"] = std::move(kept);
  return save;
}

}  // namespace statecast::saves
