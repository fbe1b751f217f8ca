// Finds the animations of each clip, for each facing, in an animator's model or sprite sheet.
#include "compiler/animator/draft.h"

namespace statecast {

ClipSources::ClipSources(Context& context, const Fields& file) : context_(context), file_(file) {
  const Node* model = file.find("model");
  const Node* sheet = file.find("sheet");
  if (model != nullptr && sheet != nullptr) {
    context.diagnostics().error(sheet->key_place,
                                R"(give an animator a "model" or a "sheet", not both)");
  } else if (model != nullptr) {
    open_model(*model);
  } else if (sheet != nullptr) {
    open_sheet(*sheet);
  }
}

void ClipSources::open_model(const Node& reference) {
  const Node* model = context_.draft.open(reference);
  if (model == nullptr) return;
  model_ = model->find("clips");
  if (model_ == nullptr)
    context_.diagnostics().error(reference.place, "\"{}\" is not a glTF model", reference.text);
}

void ClipSources::open_sheet(const Node& reference) {
  if (!read_text(reference, context_.diagnostics())) return;
  const SpriteSheet* sheet = context_.draft.sheets(reference);
  if (sheet == nullptr) return;
  tags_.emplace(*sheet);
  Animator& animator = context_.kind->kind.animator;
  animator.sheet = sheet->url;
  animator.frame_times = FrameTimes{sheet->durations};
}

bool ClipSources::has(const std::string& name) const {
  return tags_ ? tags_->has(name) : in_model(name) != nullptr;
}

std::vector<std::string> ClipSources::names() const {
  if (tags_) return names_of(tags_->tags(), &SpriteSheet::Tag::name);
  return model_ != nullptr ? names_of(model_->items, &Node::key) : std::vector<std::string>{};
}

const Node* ClipSources::in_model(std::string_view name) const {
  return model_ != nullptr ? model_->find(name) : nullptr;
}

ClipSources::Animations ClipSources::read(const Node& name, const Fields& clip) {
  const std::optional<Facing> faces = read_faces(clip);
  const ByFacing<Node> written = read_names(name, clip, faces);
  Animations animations{.loops = clip.flag("loop")};
  ByFacing<Clip::Version> drawn;
  if (tags_) {
    read_tags(*tags_, written, clip, drawn, animations);
  } else {
    const bool is_mapped = clip.find("animation") != nullptr || clip.find("facings") != nullptr;
    read_modelled(written, is_mapped, drawn, animations);
  }
  if (tags_ || faces || clip.find("facings") != nullptr)
    animations.versions = versions_by_yaw(drawn, context_.draft.game.settings.yaw_tolerance);
  return animations;
}

std::optional<Facing> ClipSources::read_faces(const Fields& clip) const {
  const Node* faces = clip.find("faces") != nullptr ? clip.find("faces") : file_.find("faces");
  if (faces != nullptr)
    return static_cast<Facing>(context_.draft.choice(*faces, grammar::facing).value_or(0));
  const bool is_side_on = context_.draft.game.level.view == Level::View::Side;
  return is_side_on ? std::optional{Facing::Right} : std::nullopt;
}

ByFacing<Node> ClipSources::read_names(const Node& name, const Fields& clip,
                                       std::optional<Facing> faces) const {
  ByFacing<Node> names;
  const Node* animation = clip.find("animation");
  if (const Node* facings = clip.find("facings")) {
    if (animation != nullptr || clip.find("faces") != nullptr || facings->items.empty()) {
      context_.diagnostics().error(
          facings->key_place,
          R"("facings" names at least one animation, as in "{{ right: walk }}", and takes the place )"
          R"(of "animation" and "faces")");
      return names;
    }
    const Fields fields = context_.draft.fields(*facings, grammar::facings);
    for (std::size_t facing = 0; facing < names.size(); ++facing) {
      const Node* written = fields.find(grammar::facing.words[facing]);
      if (written != nullptr && read_text(*written, context_.diagnostics()))
        names[facing] = *written;
    }
    return names;
  }

  const Node& only = animation != nullptr ? *animation : name;
  if (tags_ && tags_->find(only.text) == nullptr && tags_->has(only.text)) {
    const auto found = tags_->facings_of(only.text, faces == Facing::Left ? *faces : Facing::Right);
    if (context_.draft.game.level.view == Level::View::Side) check_are_sideways(found, only);
    for (std::size_t facing = 0; facing < names.size(); ++facing) {
      if (const auto& tag = found[facing]) names[facing] = Node::scalar(*tag, only.place);
    }
  } else {
    // What faces down has no mirror image, so it shows as it is at every yaw.
    names[static_cast<std::size_t>(faces.value_or(Facing::Down))] = only;
  }
  return names;
}

/// From the side, "Jump Up" and "Jump Down" are two clips, and not one that faces two ways.
void ClipSources::check_are_sideways(const ByFacing<std::string>& tags, const Node& name) const {
  if (tags[index_of(Facing::Left)] || tags[index_of(Facing::Right)]) return;
  const auto tag = std::ranges::find_if(tags, [](const auto& each) { return each.has_value(); });
  context_.diagnostics().error(
      name.place,
      R"(no tag is named "{}", and in a side view "{}" is a clip of its own; play it by that name)",
      name.text, **tag);
}

void ClipSources::read_modelled(const ByFacing<Node>& written, bool must_exist,
                                ByFacing<Clip::Version>& drawn, Animations& animations) {
  const auto seconds = [&](const Node* modelled) {
    return context_.number(modelled->find("length"), {}, {}, Fixed::max());
  };
  for (std::size_t facing = 0; facing < written.size(); ++facing) {
    const std::optional<Node>& name = written[facing];
    if (!name) continue;
    drawn[facing] = {.animation = name->text};
    const Node* modelled = in_model(name->text);
    if (modelled == nullptr) {
      if (model_ != nullptr && must_exist)
        read_choice(*name, "animation", names(), context_.diagnostics());
    } else if (animations.modelled == nullptr || seconds(modelled) > seconds(animations.modelled)) {
      animations.modelled = modelled;
    }
  }
}

void ClipSources::read_tags(const TagIndex& index, const ByFacing<Node>& written,
                            const Fields& clip, ByFacing<Clip::Version>& drawn,
                            Animations& animations) {
  std::array<const SpriteSheet::Tag*, std::tuple_size_v<ByFacing<Node>>> tags{};
  bool repeats_for_ever = true;
  for (std::size_t facing = 0; facing < written.size(); ++facing) {
    const std::optional<Node>& name = written[facing];
    if (!name) continue;
    const SpriteSheet::Tag* tag = tags[facing] = index.find(name->text);
    if (tag == nullptr) {
      read_choice(*name, "tag", names(), context_.diagnostics());
      continue;
    }
    repeats_for_ever = repeats_for_ever && tag->repeat == 0;
    drawn[facing] = {.animation = tag->name.empty() ? name->text : tag->name};
    if (index.tags().empty() && ++untagged_animations_ == 2) {
      context_.diagnostics().warning(
          name->place,
          R"(the sheet has no tags, so every clip plays all of its frames; export it with "Tags")");
    }
  }

  animations.loops = clip.flag("loop", repeats_for_ever);
  const FrameTimes& times = context_.kind->kind.animator.frame_times;
  for (std::size_t facing = 0; facing < drawn.size(); ++facing) {
    auto& version = drawn[facing];
    if (!version) continue;
    SpriteSheet::Tag tag = *tags[facing];
    if (clip.find("loop") != nullptr) tag.repeat = 0;
    version->frames = frames_of(tag, animations.loops);
    if (!animations.frames || times.duration(version->frames) > times.duration(*animations.frames))
      animations.frames = version->frames;
  }
}

}  // namespace statecast
