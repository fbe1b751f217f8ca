// Finds a sprite sheet's tags by the names of clips, and says which frames a tag plays.
#pragma once

#include <map>

#include "compiler/animator/facings.h"
#include "compiler/sprite_sheet.h"

namespace statecast {

/// Unless a name is matched exactly, letter case and the separators between words do not count.
class TagIndex {
 public:
  explicit TagIndex(const SpriteSheet& sheet);

  /// Null if there is no such tag. In a sheet with no tags, every name means all of the frames.
  const SpriteSheet::Tag* find(const std::string& name) const;
  /// The names of the tags that are `name` and then a facing, such as "Walk Up" for "walk".
  ByFacing<std::string> facings_of(std::string_view name, Facing side) const;
  bool has(const std::string& name) const;

  const std::vector<SpriteSheet::Tag>& tags() const { return sheet_.tags; }

 private:
  struct FacingTag {
    std::string word;
    const SpriteSheet::Tag* tag = nullptr;
  };

  const SpriteSheet& sheet_;
  SpriteSheet::Tag whole_;
  std::map<std::string, const SpriteSheet::Tag*> by_name_;
  std::map<std::string, const SpriteSheet::Tag*> by_words_;
  std::map<std::string, std::vector<FacingTag>> by_leading_words_;
};

/// The frames of one loop or, if the clip does not loop, of all the tag's repeats.
FrameSequence frames_of(const SpriteSheet::Tag& tag, bool loops);

}  // namespace statecast
