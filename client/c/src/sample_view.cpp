#include "sample_view.h"

#include <algorithm>
#include <functional>

#include "constants.h"

namespace statecast::c {

const statecast_sample* SampleView::view() {
  if (clips_.size() < sample_.layers().size()) clips_.resize(sample_.layers().size());
  auto clips = clips_.begin();
  const auto layer = [&](const client::LayerSample& each) { return view_layer(each, *clips++); };
  const auto leaf = [&](const client::ActiveState& each) {
    return statecast_state{names_(each.name), each.entered};
  };
  const auto variable = [&](const client::VariableInfo& each) {
    const auto index = static_cast<std::size_t>(&each - sample_.variables().data());
    return statecast_variable{names_(each.name), to_c(each.type),
                              sample_.revision(index).value_or(0)};
  };
  view_ = {.kind = names_(sample_.kind()),
           .position = to_c(sample_.position()),
           .yaw = sample_.yaw(),
           .leaves = leaves_.assign(sample_.leaves(), leaf),
           .leaf_count = sample_.leaves().size(),
           .layers = layers_.assign(sample_.layers(), layer),
           .layer_count = sample_.layers().size(),
           .variables = variables_.assign(sample_.variables(), variable),
           .variable_count = sample_.variables().size(),
           .blocks = sample_.blocks(),
           .owner = sample_.owner()};
  return &view_;
}

statecast_layer SampleView::view_layer(const client::LayerSample& layer,
                                       PointerList<statecast_clip>& clips) {
  const auto clip = [&](const client::ClipSample& each) {
    return statecast_clip{names_(each.name), each.time,     each.weight,
                          each.length,       each.phase,    names_(each.animation),
                          each.root_motion,  each.mirrored, each.frame};
  };
  return {.name = names_(layer.name),
          .state = names_(layer.state),
          .path = names_(layer.path),
          .clips = clips.assign(layer.clips, clip),
          .clip_count = layer.clips.size(),
          .mask = view_mask(layer.mask),
          .weight = layer.weight,
          .fade = layer.fade,
          .entered = layer.entered,
          .additive = layer.additive,
          .synced = layer.synced};
}

const statecast_mask* SampleView::view_mask(const client::LayerMask* mask) {
  if (mask == nullptr) return nullptr;
  if (!masks_.contains(mask)) {
    masks_[mask] = {.parts = names_.list(mask->parts),
                    .part_count = mask->parts.size(),
                    .bones = names_.list(mask->bones),
                    .bone_count = mask->bones.size(),
                    .except = names_.list(mask->except),
                    .except_count = mask->except.size()};
  }
  return &masks_[mask];
}

const statecast_state* SampleView::find_state(std::string_view name) {
  const auto state = is_filled_ ? sample_.state(name) : std::nullopt;
  if (!state) return nullptr;
  state_ = {names_(state->name), state->entered};
  return &state_;
}

const statecast_value* SampleView::find_value(std::string_view name) {
  if (!is_filled_) return nullptr;
  const auto variables = sample_.variables();
  const auto found = std::ranges::find(variables, name, &client::VariableInfo::name);
  return found != variables.end() && read(found - variables.begin()) ? &value_ : nullptr;
}

bool SampleView::read_items(std::size_t index) {
  std::optional<client::Value> value = sample_.get(index);
  if (!value) return false;
  items_ = std::move(*value);
  items_view_.clear();
  value_ = items_view_.view(items_, sample_.variables()[index].name);
  return true;
}

bool SampleView::read(std::size_t index) {
  const client::VariableInfo& variable = sample_.variables()[index];
  const std::string& name = variable.name;
  value_ = {.name = names_(name), .type = to_c(variable.type), .text = ""};
  const auto whole = [&](const auto& read) {
    value_.integer = read.value_or(0);
    value_.number = static_cast<double>(value_.integer);
    return read.has_value();
  };
  const auto store = [](const auto& read, auto& field, auto&& convert) {
    if (read) field = convert(*read);
    return read.has_value();
  };
  const auto to_c_vector = [](const client::Vector& vector) { return to_c(vector); };
  const auto keep_text = [&](const std::string& text) { return text_.assign(text).c_str(); };
  switch (variable.type) {
    using enum client::VariableType;
    case Int: return whole(sample_.get_int(name));
    case Entity: return whole(sample_.get_entity(name));
    case Bool:
    case Trigger: return whole(sample_.get_bool(name));
    case Float: return store(sample_.get_float(name), value_.number, std::identity{});
    case Vector: return store(sample_.get_vector(name), value_.vector, to_c_vector);
    case Enum: return store(sample_.get_enum(name), value_.text, names_);
    case Text: return store(sample_.get_text(name), value_.text, keep_text);
    case Row: return store(sample_.get_row(name), value_.text, names_);
    case Record:
    case List:
    case Map: return read_items(index);
  }
  return false;
}

}  // namespace statecast::c
