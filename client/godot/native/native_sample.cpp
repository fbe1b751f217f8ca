#include "native_sample.h"

#include <algorithm>

namespace statecast::godot {
namespace {

class NativeSample {
 public:
  /// Takes over the session's scratch sample.
  NativeSample(std::shared_ptr<SharedSession> session, client::Entity entity)
      : session_(std::move(session)), entity_(entity) {
    std::swap(sample_, session_->scratch);
  }

  /// Moves to the moment that should be drawn now, unless the entity is not in view.
  void refresh() {
    const client::Session& core = session_->core;
    const bool is_taken = entity_ == core.game()->player
                              ? core.sample_player(session_->scratch)
                              : core.sample(entity_, core.time(), session_->scratch);
    if (is_taken) std::swap(sample_, session_->scratch);
  }

  Variant kind() const { return session_->convert.name(sample_.kind()); }
  client::Vector position() const { return sample_.position(); }
  double yaw() const { return sample_.yaw(); }
  client::Entity owner() const { return sample_.owner(); }
  bool blocks() const { return sample_.blocks(); }
  Variant states() const { return entry_ticks(sample_.states()); }
  Variant leaves() const { return entry_ticks(sample_.leaves()); }

  Variant layers() const {
    return to_array(sample_.layers(),
                    [&](const auto& layer) { return session_->convert.layer(layer); });
  }

  Variant variable(const std::string& name) const {
    return find_variable(*session_, sample_, name);
  }

  Variant variable_names() const {
    return to_array(sample_.variables(),
                    [&](const auto& variable) { return session_->convert.name(variable.name); });
  }

 private:
  Variant entry_ticks(std::span<const client::ActiveState> states) const {
    Variant ticks = Variant::dictionary();
    for (const auto& state : states) ticks.set(session_->convert.name(state.name), state.entered);
    return ticks;
  }

  std::shared_ptr<SharedSession> session_;
  client::Entity entity_;
  client::Sample sample_;
};

}  // namespace

const NativeClass& sample_class() {
  static const NativeClass type{
      .name = "StatecastNativeSample",
      .destroy = [](void* instance) { delete static_cast<NativeSample*>(instance); },
      .methods = {
          method<&NativeSample::refresh>("refresh"),
          method<&NativeSample::kind>("kind"),
          method<&NativeSample::position>("position"),
          method<&NativeSample::yaw>("yaw"),
          method<&NativeSample::owner>("owner"),
          method<&NativeSample::blocks>("blocks"),
          method<&NativeSample::states>("states"),
          method<&NativeSample::leaves>("leaves"),
          method<&NativeSample::layers>("layers"),
          method<&NativeSample::variable>("variable"),
          method<&NativeSample::variable_names>("variable_names"),
      }};
  return type;
}

Variant take_sample(const std::shared_ptr<SharedSession>& session, client::Entity entity,
                    double time) {
  if (!session->core.sample(entity, time, session->scratch)) return {};
  return make_object(sample_class(), new NativeSample{session, entity});
}

Variant find_variable(SharedSession& session, const client::Sample& sample, std::string_view name) {
  const auto variables = sample.variables();
  const auto found = std::ranges::find(variables, name, &client::VariableInfo::name);
  if (found == variables.end()) return {};
  return session.convert.variable(sample, found - variables.begin(), *session.core.game());
}

}  // namespace statecast::godot
