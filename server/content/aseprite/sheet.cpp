#include "content/aseprite/sheet.h"

#include <array>
#include <nlohmann/json.hpp>

#include "content/assets/animator_document.h"
#include "content/error.h"
#include "core/limits.h"
#include "document/scalars.h"

namespace statecast::aseprite {
namespace {

using Json = nlohmann::ordered_json;

/// By `is_reversed`, plus two for `is_ping_pong`.
const std::array<std::string, 4> directions{"forward", "reverse", "pingpong", "pingpong_reverse"};

/// Null if the key is absent, or holds null.
const Node* optional_key(const Node& object, std::string_view key) {
  const Node* value = object.find(key);
  return value != nullptr && !value->is_empty() ? value : nullptr;
}

/// `what` names the object in the error.
const Node& required_key(const Node& object, std::string_view what, std::string_view key) {
  const Node* value = optional_key(object, key);
  if (value == nullptr) fail(object.place, R"({} needs "{}", as Aseprite exports it)", what, key);
  return *value;
}

int whole_number(const Node& value, int low, int high) {
  const auto number = Fixed::parse(value.text);
  if (!number || number->floor() != number->ceil() || number->floor() < low ||
      number->floor() > high) {
    fail(value.place, R"("{}" must be a whole number from {} to {}{})", value.key, low, high,
         value.is_scalar() ? fmt::format(R"(, but is "{}")", abbreviated(value.text, 40)) : "");
  }
  return static_cast<int>(number->floor());
}

int pixels(const Node& object, std::string_view key, int low = 0) {
  return whole_number(required_key(object, fmt::format("\"{}\"", object.key), key), low,
                      limits::sheet_pixels);
}

Size read_size(const Node& object) { return {pixels(object, "w"), pixels(object, "h")}; }

Rectangle read_rectangle(const Node& object, int low) {
  return {pixels(object, "x", low), pixels(object, "y", low), read_size(object)};
}

Frame read_frame(const Node& object) {
  const Node* rotated = object.find("rotated");
  if (rotated != nullptr && parse_bool(rotated->text) == true)
    fail(rotated->place, "rotated frames are not supported; pack the sheet without rotation");
  const Rectangle in_image = read_rectangle(required_key(object, "a frame", "frame"), 0);
  Frame frame{in_image, {.size = in_image.size}, in_image.size};
  if (const Node* part = optional_key(object, "spriteSourceSize"))
    frame.in_sprite = read_rectangle(*part, -limits::sheet_pixels);
  if (const Node* whole = optional_key(object, "sourceSize")) frame.sprite = read_size(*whole);
  return frame;
}

SpriteSheet::Tag read_tag(const Node& object, std::size_t frames) {
  SpriteSheet::Tag tag{assets::sanitise_name(required_key(object, "a tag", "name").text, "tag")};
  const auto frame = [&](std::string_view key, std::uint32_t low) {
    const Node& value = required_key(object, "a tag", key);
    const auto index =
        static_cast<std::uint32_t>(whole_number(value, static_cast<int>(low), INT32_MAX));
    if (index >= frames) {
      fail(value.place,
           R"(the tag "{}" has frame {}, but the sheet's frames are 0 to {}; export all of the )"
           R"(sprite's frames, without "Ignore Empty")",
           tag.name, index, frames - 1);
    }
    return index;
  };
  tag.from = frame("from", 0);
  tag.to = frame("to", tag.from);
  if (const Node* direction = optional_key(object, "direction")) {
    const auto* found = std::ranges::find(directions, lower_case(direction->text));
    if (found == directions.end()) {
      fail(direction->place, R"(no direction named "{}"{})", direction->text,
           suggest(direction->text, directions));
    }
    tag.is_reversed = (found - directions.begin()) % 2 == 1;
    tag.is_ping_pong = found - directions.begin() >= 2;
  }
  if (const Node* repeat = optional_key(object, "repeat"))
    tag.repeat = static_cast<std::uint16_t>(whole_number(*repeat, 0, UINT16_MAX));
  return tag;
}

std::vector<SpriteSheet::Tag> read_tags(const Node& list, std::size_t frames,
                                        Diagnostics& diagnostics) {
  if (!list.is_list()) fail(list.place, R"("frameTags" must be a list of tags)");
  std::vector<SpriteSheet::Tag> tags;
  for (const Node& object : list.items) tags.push_back(read_tag(object, frames));

  // Every name is taken before any is numbered, since a later tag may be called "walk (2)".
  assets::UniqueNames names;
  std::vector<std::size_t> repeats;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (names.has(tags[i].name)) {
      repeats.push_back(i);
    } else {
      names.add(tags[i].name);
    }
  }
  for (const std::size_t i : repeats) {
    const std::string shared = std::exchange(tags[i].name, names.add(tags[i].name));
    diagnostics.warning(list.items[i].place,
                        R"(an earlier tag is named "{}", so this one is called "{}")", shared,
                        tags[i].name);
  }
  return tags;
}

/// A tool that sorts an object's keys puts "hero 10" before "hero 2", and so breaks every tag.
void warn_if_reordered(const Node& frames, Diagnostics& diagnostics) {
  constexpr std::string_view digits = "0123456789";
  std::optional<std::pair<std::string, unsigned>> previous;
  const Node* misplaced = nullptr;
  for (const Node& frame : frames.items) {
    const std::size_t end = frame.key.find_last_of(digits) + 1;
    const std::size_t start = end == 0 ? 0 : frame.key.find_last_not_of(digits, end - 1) + 1;
    const auto number = parse_number<unsigned>(frame.key.substr(start, end - start));
    std::string rest = std::string{frame.key}.erase(start, end - start);
    // Keys that differ in more than a number, as by their tags, may each start counting again.
    if (!number || (previous && previous->first != rest)) return;
    if (previous && *number < previous->second && misplaced == nullptr) misplaced = &frame;
    previous = {std::move(rest), *number};
  }
  if (misplaced == nullptr) return;
  diagnostics.warning(
      misplaced->key_place,
      R"(frames count in the order of the file, but "{}" follows a higher number; if )"
      "a tool has sorted the keys, export the sheet again",
      misplaced->key);
}

Json json_of(const Size& size) { return {{"w", size.width}, {"h", size.height}}; }

Json json_of(const Rectangle& box) {
  return {{"x", box.x}, {"y", box.y}, {"w", box.size.width}, {"h", box.size.height}};
}

Json json_of(const SpriteSheet::Tag& tag) {
  Json json{{"name", tag.name},
            {"from", tag.from},
            {"to", tag.to},
            {"direction", directions[(tag.is_reversed ? 1 : 0) + (tag.is_ping_pong ? 2 : 0)]}};
  if (tag.repeat > 0) json["repeat"] = std::to_string(tag.repeat);  // Aseprite quotes it too.
  return json;
}

void warn_of_frames_outside(const Sheet& sheet, const Node& frames, Diagnostics& diagnostics) {
  const Size& image = *sheet.image_size;
  const auto outside = std::ranges::find_if(sheet.frames, [&](const Frame& frame) {
    const Rectangle& part = frame.in_image;
    return part.x + part.size.width > image.width || part.y + part.size.height > image.height;
  });
  if (outside == sheet.frames.end()) return;
  diagnostics.warning(frames.items[outside - sheet.frames.begin()].place,
                      "this frame reaches outside the image, which is {} by {}", image.width,
                      image.height);
}

}  // namespace

Sheet read_sheet(const Node& document, Diagnostics& diagnostics) {
  const Node& frames = required_key(document, "a sprite sheet", "frames");
  if (frames.items.empty()) fail(frames.place, "the sheet has no frames");
  warn_if_reordered(frames, diagnostics);
  Sheet sheet;
  for (const Node& frame : frames.items) {
    sheet.frames.push_back(read_frame(frame));
    sheet.timing.durations.push_back(static_cast<std::uint16_t>(
        whole_number(required_key(frame, "a frame", "duration"), 1, UINT16_MAX)));
  }
  const Node* meta = optional_key(document, "meta");
  if (meta == nullptr) return sheet;
  if (const Node* tags = optional_key(*meta, "frameTags"))
    sheet.timing.tags = read_tags(*tags, sheet.frames.size(), diagnostics);
  if (const Node* size = optional_key(*meta, "size")) sheet.image_size = read_size(*size);
  if (sheet.image_size) warn_of_frames_outside(sheet, frames, diagnostics);
  if (const Node* image = meta->find("image"); image != nullptr && !image->text.empty())
    sheet.image = *image;
  return sheet;
}

std::string write_sheet(const Sheet& sheet, const std::optional<std::string>& image_url) {
  Json frames = Json::array();
  for (std::size_t i = 0; const Frame& frame : sheet.frames) {
    frames.push_back({{"filename", std::to_string(i)},
                      {"frame", json_of(frame.in_image)},
                      {"rotated", false},
                      {"trimmed", frame.in_sprite != Rectangle{.size = frame.sprite}},
                      {"spriteSourceSize", json_of(frame.in_sprite)},
                      {"sourceSize", json_of(frame.sprite)},
                      {"duration", sheet.timing.durations[i]}});
    ++i;
  }
  Json meta{{"scale", "1"}, {"frameTags", Json::array()}};
  if (image_url) meta["image"] = *image_url;
  if (sheet.image_size) meta["size"] = json_of(*sheet.image_size);
  for (const SpriteSheet::Tag& tag : sheet.timing.tags) meta["frameTags"].push_back(json_of(tag));
  return Json{{"frames", std::move(frames)}, {"meta", std::move(meta)}}.dump();
}

}  // namespace statecast::aseprite
