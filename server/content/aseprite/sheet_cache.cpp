#include "content/aseprite/sheet_cache.h"

#include "content/assets/importers.h"

namespace statecast::aseprite {

const SpriteSheet* SheetCache::find(const Node& reference) {
  const std::string path = files_.path_of(reference);
  if (!sheets_.contains(path)) sheets_[path] = read(path, reference.place);
  const std::optional<SpriteSheet>& sheet = sheets_[path];
  return sheet ? &*sheet : nullptr;
}

std::optional<SpriteSheet> SheetCache::read(const std::string& path,
                                            const Place& referenced_at) try {
  if (!assets::has_extension(path, {".json"})) {
    fail(referenced_at,
         R"(a sheet is a .json file; in Aseprite, choose File > Export > Export Sprite Sheet, and )"
         R"(turn on "JSON Data" and "Tags")");
  }
  const Node* document = files_.document(path, referenced_at);
  if (document == nullptr) return std::nullopt;
  Sheet sheet = read_sheet(*document, diagnostics_);
  // The URL depends on the image, which is not among the sources. A room that is compiled from
  // those must still give the same URL, and they must differ once the image has changed.
  sheet.timing.url = files_.get_or_create("(url) " + path, [&] { return publish(sheet, path); });
  return std::move(sheet.timing);
} catch (const ContentError& error) {
  diagnostics_.error(error.place, "{}", error.message);
  return std::nullopt;
}

std::string SheetCache::publish(const Sheet& sheet, const std::string& path) {
  std::optional<std::string> image_url;
  if (files_.is_on_disk()) {
    const Place place =
        sheet.image ? sheet.image->place : Place::in_file(files_.display_path(path));
    image_url = files_.publish_image(image_path(sheet, path), place);
  }
  return files_.publish(write_sheet(sheet, image_url), ".json");
}

/// Some versions of Aseprite give a path on the artist's machine, where the image lay beside the
/// sheet. With no image in the export, they give none.
std::string SheetCache::image_path(const Sheet& sheet, const std::string& path) {
  std::filesystem::path beside{path};
  if (!sheet.image) return beside.replace_extension(".png").generic_string();
  const std::filesystem::path written = files_.path_of(*sheet.image);
  std::error_code error;
  // It is watched even if it is missing, in case it comes.
  if (written.is_relative() &&
      std::filesystem::exists(files_.track_read(written, sheet.image->place), error))
    return written;
  return beside.replace_filename(written.filename()).generic_string();
}

}  // namespace statecast::aseprite
