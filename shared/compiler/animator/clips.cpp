// The lengths, loops, events and root paths of an animator's clips.
#include "compiler/animator/draft.h"

namespace statecast {
namespace {

constexpr Fixed longest_clip = Fixed::from_int(limits::clip_seconds);
constexpr Fixed usual_frame_rate = Fixed::from_int(30);

}  // namespace

ClipTable::ClipTable(Context& context, const Fields& file)
    : context_(context),
      file_(file),
      clips_(context.kind->kind.animator.clips),
      frame_times_(context.kind->kind.animator.frame_times),
      sources_(context, file) {
  for (const Node& entry : file.entries("clips")) {
    context.draft.check_name(entry, "a clip");
    context.draft.fields(entry, grammar::clip);
  }
}

std::uint16_t ClipTable::find(const Node& name) {
  const auto text = read_text(name, context_.diagnostics());
  if (!text || !sources_.are_known()) return 0;
  if (const auto known = played_.find(*text); known != played_.end()) return known->second;

  const Node* table = file_.find("clips");
  const Node* entry = table != nullptr ? table->find(*text) : nullptr;
  if (entry != nullptr || sources_.has(*text)) {
    const Node unlisted{.key_place = name.place};
    return played_[*text] = add(read(*text, entry != nullptr ? *entry : unlisted), name.place);
  }
  auto names = table != nullptr ? names_of(table->items, &Node::key) : std::vector<std::string>{};
  std::ranges::move(sources_.names(), std::back_inserter(names));
  read_choice(name, "clip", names, context_.diagnostics());
  return 0;
}

std::uint16_t ClipTable::nothing() {
  const auto known = played_.find("");
  return known != played_.end() ? known->second : played_[""] = add({}, {});
}

void ClipTable::warn_of_unused(const std::set<std::string>& added) const {
  std::vector<std::string> names;
  for (const auto& [name, index] : played_) {
    if (!name.empty()) names.push_back(name);
  }
  for (const Node& entry : file_.entries("clips")) {
    if (played_.contains(entry.key) || !added.contains(entry.key)) continue;
    context_.diagnostics().warning(entry.key_place, "no state plays a clip named \"{}\"{}",
                                   entry.key, suggest(entry.key, names));
  }
}

std::uint16_t ClipTable::add(Clip clip, const Place& place) {
  if (clips_.size() >= limits::motions) {
    context_.diagnostics().error(place, "an animator may have at most {} clips", limits::motions);
    return 0;
  }
  clips_.push_back(std::move(clip));
  return static_cast<std::uint16_t>(clips_.size() - 1);
}

Clip ClipTable::read(const std::string& name, const Node& entry) {
  const Fields fields = context_.draft.fields(entry, grammar::clip);
  const Node written_name = Node::scalar(name, entry.key_place);
  ClipSources::Animations animations = sources_.read(written_name, fields);
  const Fixed seconds = read_seconds(written_name, fields, animations);
  Clip clip{.name = name,
            .length = seconds * context_.tick_rate(),
            .loops = animations.loops,
            .animation = fields.text("animation"),
            .versions = std::move(animations.versions)};
  read_events(fields, seconds, animations.frames, clip);
  read_root_path(fields, seconds, animations.modelled, clip);
  return clip;
}

void ClipTable::read_root_path(const Fields& fields, Fixed seconds, const Node* modelled,
                               Clip& clip) {
  const Node* path = fields.find("root_path");
  if (!fields.flag("root_motion", path != nullptr)) return;
  if (path == nullptr && modelled != nullptr) path = modelled->find("root_path");
  if (path == nullptr) {
    return context_.diagnostics().error(
        fields.find("root_motion")->key_place,
        R"(the root of clip "{}" does not move; name a "model" in which it does, or give a "root_path")",
        clip.name);
  }
  const std::span<const Node> keys = read_list(*path);
  if (keys.size() < 2 || keys.size() > limits::root_keys) {
    return context_.diagnostics().error(path->place, "a root path needs from 2 to {} keys",
                                        limits::root_keys);
  }
  constexpr Fixed furthest = Fixed::from_int(limits::root_metres);
  for (const Node& key : keys) {
    const Fields parts = context_.draft.fields(key, grammar::root_key);
    const Node* written = parts.find("at");
    if (written == nullptr) continue;
    Fixed time = read_portion(context_, written, clip.length, {}, longest_clip);
    if (!is_percentage(*written)) time = time * context_.tick_rate();
    if (time > clip.length || (!clip.root_path.empty() && time < clip.root_path.back().time)) {
      context_.diagnostics().error(written->place,
                                   "the times of a root path must rise, up to the clip's {} s",
                                   to_string(seconds));
    }
    const auto metres = [&](std::string_view axis) {
      return context_.number(parts.find(axis), {}, -furthest, furthest);
    };
    clip.root_path.push_back({time, {metres("x"), {}, metres("z")}});
  }
}

Fixed ClipTable::read_seconds(const Node& name, const Fields& fields,
                              const ClipSources::Animations& animations) {
  const Node* length = fields.find("length");
  if (length == nullptr && animations.modelled != nullptr)
    length = animations.modelled->find("length");
  if (length != nullptr) return context_.number(length, Fixed::one(), {}, longest_clip);
  if (animations.frames) {
    const Fixed seconds = Fixed::ratio(frame_times_.duration(*animations.frames), 1000);
    if (seconds <= longest_clip) return seconds;
    context_.diagnostics().error(name.place,
                                 R"(clip "{}" lasts over {} s; give its tag a lower "repeat")",
                                 name.text, limits::clip_seconds);
  }
  // A tag that is missing or too long has been reported.
  if (file_.find("sheet") != nullptr) return Fixed::one();

  const Node* frames = fields.find("frames");
  if (frames == nullptr) {
    context_.diagnostics().warning(
        name.place,
        R"(the length of clip "{}" is unknown, so 1 s is assumed; give it a "length" under the )"
        R"(animator's "clips", or name a glTF "model" that has it)",
        name.text);
    return Fixed::one();
  }
  const Node* rate = file_.find("frame_rate");
  const Fixed seconds = context_.number(frames, {}, {}, longest_clip) /
                        context_.number(rate, usual_frame_rate, Fixed::one(), longest_clip);
  if (rate == nullptr) {
    context_.diagnostics().warning(
        name.place,
        R"(the length of clip "{}" is known only as {} frames, so {} a second is assumed, making )"
        R"({} s; give the animator a "frame_rate", or the clip a "length" under "clips")",
        name.text, frames->text, to_string(usual_frame_rate), to_string(seconds));
  }
  return seconds;
}

void ClipTable::read_events(const Fields& fields, Fixed seconds,
                            const std::optional<FrameSequence>& frames, Clip& clip) {
  for (const Node& entry : fields.entries("events")) {
    context_.draft.check_name(entry, "an event");
    for (const Node& written : entry.is_list() ? std::span{entry.items} : std::span{&entry, 1}) {
      Fixed time;
      if (written.is_map()) {
        time = read_frame_time(written, frames, clip);
      } else {
        time = read_portion(context_, &written, clip.length, {}, longest_clip);
        if (!is_percentage(written)) time = time * context_.tick_rate();
      }
      if (time > clip.length) {
        context_.diagnostics().warning(
            written.place, R"(event "{}" is past the end of "{}" at {} s, so it fires there)",
            entry.key, clip.name, to_string(seconds));
      }
      clip.events.push_back({entry.key, std::min(time, clip.length)});
    }
    if (clip.events.size() > limits::clip_events) {
      context_.diagnostics().error(entry.key_place, "a clip may have at most {} events",
                                   limits::clip_events);
    }
  }
  std::ranges::stable_sort(clip.events, {}, &Clip::TimedEvent::time);
}

Fixed ClipTable::read_frame_time(const Node& written, const std::optional<FrameSequence>& frames,
                                 const Clip& clip) {
  const Node* number = context_.draft.fields(written, grammar::event_frame).find("frame");
  if (file_.find("sheet") == nullptr) {
    context_.diagnostics().error(
        written.place, R"(an event on a frame needs a "sheet"; give a time or a percentage)");
  }
  if (!frames) return {};
  const Word start =
      frame_times_.duration(*frames, context_.integer(number, 1, 1, frames->count) - 1);
  // Rounding up keeps the event from firing while the frame before still shows.
  const Word whole = frame_times_.duration(*frames);
  return Fixed::from_raw(saturate((Wide{start} * clip.length.raw() + whole - 1) / whole));
}

}  // namespace statecast
