// A sprite sheet as Aseprite exports it: reads its JSON, and writes it again for clients.
#pragma once

#include <optional>

#include "compiler/sprite_sheet.h"
#include "document/diagnostics.h"

namespace statecast::aseprite {

/// In pixels, as are the rest.
struct Size {
  int width = 0;
  int height = 0;

  bool operator==(const Size&) const = default;
};

struct Rectangle {
  int x = 0;
  int y = 0;
  Size size;

  bool operator==(const Rectangle&) const = default;
};

struct Frame {
  Rectangle in_image;
  Rectangle in_sprite;  ///< Less than the whole sprite, if the frame was trimmed.
  Size sprite;
};

struct Sheet {
  SpriteSheet timing;
  std::vector<Frame> frames;
  std::optional<Size> image_size;
  std::optional<Node> image;  ///< Its path, as the sheet gives it.
};

/// Takes either form of the JSON, hash or array. Throws ContentError.
Sheet read_sheet(const Node& document, Diagnostics& diagnostics);

/// The array form, with each frame named by its index. It leaves out all that a client does not
/// draw with, such as the names of files and layers, and user data.
std::string write_sheet(const Sheet& sheet, const std::optional<std::string>& image_url);

}  // namespace statecast::aseprite
