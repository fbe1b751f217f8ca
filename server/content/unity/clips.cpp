// Imports a clip's details from its .anim file, or from the .meta file of its model.
#include <xxhash.h>

#include "content/assets/root_path.h"
#include "content/unity/import.h"
#include "core/limits.h"

namespace statecast::assets {
namespace {

template <typename Time>
void write_events(const UnityValue& list, const Time& time_of, Node& entry) {
  Node events = Node::map(entry.place);
  for (const UnityValue& event : list.items()) {
    const std::string name = sanitise_name(event["functionName"].text(), "");
    if (name.empty()) continue;
    Node time = Node::scalar(time_of(event["time"]), event.place());
    Node* times = events.find(name);
    if (times == nullptr) {
      events.set(name, std::move(time));
      continue;
    }
    if (times->is_scalar()) times->add(Node::scalar(std::exchange(times->text, {}), times->place));
    times->add(std::move(time));
  }
  set_unless_empty(entry, "events", std::move(events));
}

/// `part` picks an axis of a key's vectors, or is empty if they are numbers.
Curve read_curve(const UnityValue& curve, std::string_view part, double scale) {
  Curve read;
  for (const UnityValue& key : curve["curve"]["m_Curve"].items()) {
    const auto number = [&](std::string_view name) {
      const UnityValue value = part.empty() ? key[name] : key[name][part];
      // An infinite slope makes a step, which a path has no use for.
      if (value.text().ends_with("Infinity")) return 0.0;
      return scale * value.number(-limits::clip_seconds, limits::clip_seconds).to_double();
    };
    read.keys.push_back({key["time"].number(0, limits::clip_seconds).to_double(), number("value"),
                         number("inSlope"), number("outSlope")});
  }
  return read;
}

/// Unity keeps a rig's root motion as the Animator's own curves, and a plain object's as the curve
/// of its position. Its X is the opposite of ours.
RootCurve read_root_curve(const UnityObject& clip,
                          const std::map<std::string, UnityValue>& own_curves) {
  for (const std::string name : {"MotionT", "RootT"}) {
    const auto axis = [&](const char* suffix, double scale) {
      const auto curve = own_curves.find(name + suffix);
      return curve == own_curves.end() ? Curve{} : read_curve(curve->second, "", scale);
    };
    if (RootCurve curve{axis(".x", -1), axis(".z", 1)}; curve.moves()) return curve;
  }
  for (const UnityValue& curve : clip["m_PositionCurves"].items()) {
    if (curve["path"].text().empty())
      return {read_curve(curve, "x", -1), read_curve(curve, "z", 1)};
  }
  return {};
}

/// The id that Unity has given a model's clips since 2019.
std::int64_t id_from_name(const std::string& clip) {
  const std::string text = "Type:AnimationClip->" + clip + "0";
  return static_cast<std::int64_t>(XXH64(text.data(), text.size(), 0));
}

/// The name that a model's settings list for a clip's id, if any.
std::string listed_name(const UnityValue& importer, std::int64_t id) {
  for (const UnityValue& pair : importer["internalIDToNameTable"].items()) {
    if (pair["first"]["74"].integer() == id) return pair["second"].text();
  }
  return importer["fileIDToRecycleName"][std::to_string(id)].text();
}

}  // namespace

void UnityClips::add_overrides(const UnityObject& controller) {
  auto& replacements = overrides_.emplace_back();
  for (const UnityValue& pair : controller["m_Clips"].items()) {
    const UnityId clip = controller.target(pair["m_OverrideClip"]);
    if (!clip.is_null()) replacements[controller.target(pair["m_OriginalClip"])] = clip;
  }
}

std::string UnityClips::use(const UnityId& original, const std::string& user,
                            const Place& used_at) {
  UnityId id = original;
  for (const auto& replacements : overrides_) {
    // An override of an override may name either the clip it inherits or the base controller's
    // clip.
    auto found = replacements.find(id);
    if (found == replacements.end()) found = replacements.find(original);
    if (found != replacements.end()) id = found->second;
  }
  if (const auto known = used_.find(id); known != used_.end()) return known->second;

  Node entry = Node::map(used_at);
  const ClipInfo clip = read_clip(id, entry);
  std::string name = sanitise_name(clip.name, user);
  // Some tools give every clip the same name, so fall back on the file's name.
  if (const auto file = names_.has(name) ? project_.path_of(id.guid) : std::nullopt) {
    name = sanitise_name(file->stem().string(), name);
  }
  name = names_.add(name);
  table_.set(name, std::move(entry));
  for (const std::string& curve : clip.curves) clips_by_curve_[curve].push_back(name);
  return used_[id] = name;
}

std::span<const std::string> UnityClips::with_curve(const std::string& parameter) const {
  const auto found = clips_by_curve_.find(parameter);
  return found == clips_by_curve_.end() ? std::span<const std::string>{} : found->second;
}

UnityClips::ClipInfo UnityClips::read_clip(const UnityId& id, Node& entry) {
  const UnityObject* clip = project_.find(id, UnityClass::Clip);
  if (clip == nullptr) {
    const auto file = project_.path_of(id.guid);
    return file ? read_model_clip(id, *file, entry) : ClipInfo{};
  }
  const UnityValue settings = (*clip)["m_AnimationClipSettings"];
  const auto seconds = [](const UnityValue& time) { return time.number(0, limits::clip_seconds); };
  const Fixed start = seconds(settings["m_StartTime"]);
  const Fixed length = std::max(seconds(settings["m_StopTime"]) - start, Fixed{});
  if (!settings["m_StopTime"].is_absent()) set_scalar(entry, "length", as_seconds(length));
  if (settings["m_LoopTime"].flag()) set_scalar(entry, "loop", "true");
  const auto time_of = [&](const UnityValue& time) {
    return as_seconds(std::max(seconds(time) - start, Fixed{}));
  };
  write_events((*clip)["m_Events"], time_of, entry);
  ClipInfo found{(*clip)["m_Name"].text()};
  std::map<std::string, UnityValue> own_curves;
  for (const UnityValue& curve : (*clip)["m_FloatCurves"].items()) {
    if (UnityClass{curve["classID"].integer()} == UnityClass::Animator &&
        curve["path"].text().empty()) {
      own_curves.emplace(*found.curves.insert(curve["attribute"].text()).first, curve);
    }
  }
  // "Bake Into Pose" keeps the movement out of root motion.
  if (!settings["m_LoopBlendPositionXZ"].flag()) {
    write_root_path(read_root_curve(*clip, own_curves), start.to_double(),
                    (start + length).to_double(), entry);
  }
  return found;
}

UnityClips::ClipInfo UnityClips::read_model_clip(const UnityId& id,
                                                 const std::filesystem::path& model, Node& entry) {
  const UnityValue importer = project_.import_settings_of(model)["ModelImporter"];
  const std::string listed = listed_name(importer, id.local);
  const std::vector<UnityValue> clips = importer["animations"]["clipAnimations"].items();
  auto clip = std::ranges::find_if(clips, [&](const UnityValue& each) {
    const std::string name = each["name"].text();
    return name == listed || each["internalID"].integer() == id.local ||
           id_from_name(name) == id.local;
  });
  if (clip == clips.end() && clips.size() == 1) clip = clips.begin();
  if (clip == clips.end()) {
    // Unity names the one clip of "Hero@Walk.fbx" after what follows the @.
    const std::string stem = model.stem().string();
    return {listed.empty() ? stem.substr(stem.rfind('@') + 1) : listed};
  }

  const auto frame = [&](std::string_view key) {
    return (*clip)[key].number(-limits::clip_seconds / 2, limits::clip_seconds / 2);
  };
  set_scalar(entry, "frames",
             to_string(std::max(frame("lastFrame") - frame("firstFrame"), Fixed{})));
  if ((*clip)["loopTime"].flag()) set_scalar(entry, "loop", "true");
  write_events((*clip)["events"],
               [](const UnityValue& time) { return as_percentage(time.number(0, 1)); }, entry);
  ClipInfo found{(*clip)["name"].text()};
  for (const UnityValue& curve : (*clip)["curves"].items())
    found.curves.insert(curve["name"].text());
  return found;
}

}  // namespace statecast::assets
