// An animator while it is being compiled. Its parameters and states are declared before the
// behaviour is defined, since that names them; its motions and transitions come after.
#pragma once

#include "compiler/animator/tags.h"
#include "compiler/draft.h"

namespace statecast {

/// The result of looking up a name: one animator state, or a machine of several.
struct FoundStates {
  std::size_t layer = 0;
  Destination destination;
  StateRange range;
};

// file.cpp
/// A number that may be written as a percentage of `whole`. Zero if `node` is null.
Fixed read_portion(Context& context, const Node* node, Fixed whole, Fixed low, Fixed high);
bool is_percentage(const Node& node);

// parameters.cpp
void declare_parameter(Context& context, const Node& entry);
/// Makes the variable that holds a layer's weight. `written` may be null.
Operand declare_weight(Context& context, const Node& layer, const Node* written);
/// Reads the "follows" of `entry`, if it has one, as the variable's binding.
void define_binding(Context& context, const std::string& variable, const Node& entry);
/// The name of a float parameter, or a number. Zero if `node` is null.
Operand read_operand(Context& context, const Node* node);

// layers.cpp
void declare_layers(Context& context, std::span<const Node> entries);
/// Resolves a state's name as seen from a transition inside `machine`.
Destination find_destination(const Context& context, std::size_t layer, std::size_t machine,
                             const Node& name);
/// Resolves a name in a behaviour: the end of a path that starts with a layer's name. This and
/// `find_layer` throw NameError.
FoundStates find_animator_states(const KindDraft& kind, std::string_view name);
/// The index of the named layer or, for a synced layer, of its source.
std::size_t find_layer(const KindDraft& kind, std::string_view name);
const Variable* animator_output(const Context& context, AnimatorFlag flag, std::string_view name);

// transitions.cpp
void define_layer_transitions(Context& context, std::size_t layer);

// clip_sources.cpp
/// Where an animator's animations come from: its model, its sprite sheet, or neither.
class ClipSources {
 public:
  /// What the animations of one clip give it.
  struct Animations {
    std::vector<Clip::Version> versions;
    bool loops = false;
    // The rest are of the longest animation.
    const Node* modelled = nullptr;
    std::optional<FrameSequence> frames;
  };

  ClipSources(Context& context, const Fields& file);

  /// False if the sheet could not be read, so that its tags are unknown.
  bool are_known() const { return tags_ || file_.find("sheet") == nullptr; }
  /// Whether there is a clip of that name even if the animator does not list it.
  bool has(const std::string& name) const;
  std::vector<std::string> names() const;
  /// `name` is the clip's, and `clip` has its keys.
  Animations read(const Node& name, const Fields& clip);

 private:
  void open_model(const Node& reference);
  void open_sheet(const Node& reference);
  const Node* in_model(std::string_view name) const;
  std::optional<Facing> read_faces(const Fields& clip) const;
  /// The names of a clip's animations. Without facings, it has one, which is under `faces`.
  ByFacing<Node> read_names(const Node& name, const Fields& clip,
                            std::optional<Facing> faces) const;
  // These two look up the names, and fill `drawn` and `animations`.
  void check_are_sideways(const ByFacing<std::string>& tags, const Node& name) const;
  void read_modelled(const ByFacing<Node>& written, bool must_exist, ByFacing<Clip::Version>& drawn,
                     Animations& animations);
  void read_tags(const TagIndex& index, const ByFacing<Node>& written, const Fields& clip,
                 ByFacing<Clip::Version>& drawn, Animations& animations);

  Context& context_;
  const Fields& file_;
  const Node* model_ = nullptr;
  std::optional<TagIndex> tags_;
  std::size_t untagged_animations_ = 0;
};

// clips.cpp
/// An animator's clips, from its own table and its model or sheet.
class ClipTable {
 public:
  ClipTable(Context& context, const Fields& file);

  /// If not, `find` gives no real clip, and the error may have been reported for another kind.
  bool is_known() const { return sources_.are_known(); }
  /// The clip that a motion names.
  std::uint16_t find(const Node& name);
  /// The clip that stands for no motion.
  std::uint16_t nothing();
  /// Reports clips that were added to an included file's and are never played.
  void warn_of_unused(const std::set<std::string>& added) const;

 private:
  std::uint16_t add(Clip clip, const Place& place);
  Clip read(const std::string& name, const Node& entry);
  Fixed read_seconds(const Node& name, const Fields& fields,
                     const ClipSources::Animations& animations);
  void read_events(const Fields& fields, Fixed seconds, const std::optional<FrameSequence>& frames,
                   Clip& clip);
  /// The time at which the frame that `written` numbers starts.
  Fixed read_frame_time(const Node& written, const std::optional<FrameSequence>& frames,
                        const Clip& clip);
  void read_root_path(const Fields& fields, Fixed seconds, const Node* modelled, Clip& clip);

  Context& context_;
  const Fields& file_;
  std::vector<Clip>& clips_;
  const FrameTimes& frame_times_;
  ClipSources sources_;
  std::map<std::string, std::uint16_t> played_;
};

// motions.cpp
/// Reads a state's motion. A state that names none plays the clip called `unless_given`.
std::uint16_t read_motion(Context& context, ClipTable& clips, const Fields& fields,
                          const Node& unless_given);
/// A motion that plays nothing.
std::uint16_t add_empty_motion(Context& context, ClipTable& clips, const Place& place);

}  // namespace statecast
