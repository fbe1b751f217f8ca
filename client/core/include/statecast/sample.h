// One entity at one moment: all that is needed to draw it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "statecast/game.h"
#include "statecast/value.h"

namespace statecast::client {

struct ActiveState {
  std::string_view name;
  std::uint32_t entered = 0;  ///< A tick.

  bool operator==(const ActiveState&) const = default;
};

struct ClipSample {
  std::string_view name;  ///< Empty for no motion at all: for its weight, earlier layers show.
  double time = 0;        ///< Seconds from the clip's start.
  double weight = 0;
  double length = 0;  ///< Seconds, as the server counts them.
  /// How far its state's motion is, from 0 to 1, before any cycle offset or backward child.
  double phase = 0;
  /// Its name in the model or the sheet: `name`, unless the animator maps it or it has facings.
  std::string_view animation;
  /// The entity's position already follows this clip's root, so keep the model's root in place.
  bool root_motion = false;
  bool mirrored = false;    ///< Draw it flipped left to right.
  std::int32_t frame = -1;  ///< The index of the frame to draw in the kind's sheet, if it has one.
};

/// The part of a skeleton that a layer moves.
struct LayerMask {
  std::vector<std::string> parts;  ///< Of a humanoid: "head", "left_arm".
  /// Names or paths. A bone is moved if the nearest listed bone at or above it is among `bones`.
  std::vector<std::string> bones;
  std::vector<std::string> except;

  auto operator<=>(const LayerMask&) const = default;
};

struct LayerSample {
  std::string_view name;
  /// The current state, even while it is still fading in. Empty if the layer has no states.
  std::string_view state;
  std::string_view path;      ///< The same, through the machines around it: "Combat/Sword".
  std::uint32_t entered = 0;  ///< The tick on which that state, and its fade, began.
  double fade = 0;            ///< Ticks.
  /// The current state's come first. The weights sum to 1, direct blends aside. A clip is listed
  /// once for each state or blend that plays it.
  std::vector<ClipSample> clips;
  double weight = 1;                ///< Of the whole layer, over those before it.
  bool additive = false;            ///< It adds to earlier layers instead of replacing them.
  const LayerMask* mask = nullptr;  ///< Null if it moves every bone.
  bool synced = false;              ///< Its states are another layer's, with clips of its own.
};

struct VariableInfo {
  std::string name;
  VariableType type = VariableType::Float;
};

struct KindDefinition;
class Contents;
struct VariableLayout;
class EntityHistory;
class Session;

/// A sample borrows its names from the session that filled it, and must not outlive it.
class Sample {
 public:
  std::string_view kind() const;
  /// The entity that owns it, such as the one that spawned it. Zero is nobody.
  Entity owner() const { return owner_; }
  const Vector& position() const { return position_; }
  /// Degrees, from 0 up to but not including 360. 0 faces +Z and 90 faces +X.
  double yaw() const { return yaw_; }

  /// The behaviour's active states that this client may see, in the order of its file.
  std::span<const ActiveState> states() const { return states_; }
  /// Those of them that have no children.
  std::span<const ActiveState> leaves() const { return leaves_; }
  /// Empty unless a state of that name, leaf or not, is active.
  std::optional<ActiveState> state(std::string_view name) const;
  /// Whether an active state `blocks`, which makes the entity's `BlockerInfo` solid.
  bool blocks() const { return blocks_; }

  std::span<const LayerSample> layers() const { return {layers_.data(), layer_count_}; }

  /// The variables that any client may see, the animator's parameters among them.
  std::span<const VariableInfo> variables() const;

  /// The value of `variables()[index]`, whatever its type. Empty if this client may not see it.
  std::optional<Value> get(std::size_t index) const;
  /// Of the list or map `variables()[index]`: a hash that changes whenever its elements do. Reading
  /// those takes time in proportion to their number, and this does not. Empty for another type, or
  /// if this client may not see it.
  std::optional<std::uint64_t> revision(std::size_t index) const;

  // Each of these is empty unless there is a variable of that name and type, which this
  // client may see at the sampled time.

  std::optional<double> get_float(std::string_view name) const;
  std::optional<std::int64_t> get_int(std::string_view name) const;
  /// Also reads a trigger, which is true only during the tick on which it fired.
  std::optional<bool> get_bool(std::string_view name) const;
  /// The name of the present choice.
  std::optional<std::string_view> get_enum(std::string_view name) const;
  std::optional<Vector> get_vector(std::string_view name) const;
  std::optional<Entity> get_entity(std::string_view name) const;
  std::optional<std::string> get_text(std::string_view name) const;
  /// The row's key in `GameInfo::tables`, or "none".
  std::optional<std::string_view> get_row(std::string_view name) const;
  std::optional<Record> get_record(std::string_view name) const;
  std::optional<List> get_list(std::string_view name) const;
  std::optional<Map> get_map(std::string_view name) const;

 private:
  friend class EntityHistory;
  friend class Session;

  /// Null if there is no such variable, or it is hidden.
  const VariableLayout* find(std::string_view name, VariableType type) const;
  /// The words of what `find` gives, if anything.
  std::span<const std::int64_t> words_of(std::string_view name, VariableType type) const;
  /// Null if there is no such variable, or it is hidden.
  const VariableLayout* visible_at(std::size_t index) const;
  /// Null if the list or map is empty.
  const Contents* contents_of(const VariableLayout& layout) const;
  Value read(const VariableLayout& layout) const;
  template <typename Items>
  std::optional<Items> read(std::string_view name, VariableType type) const;

  const KindDefinition* kind_ = nullptr;
  std::shared_ptr<const void> game_;  ///< Keeps `kind_` alive through reloads.
  Entity owner_ = 0;
  Vector position_;
  double yaw_ = 0;
  bool blocks_ = false;
  Visibility clearance_ = Visibility::All;
  std::vector<ActiveState> states_;
  std::vector<ActiveState> leaves_;
  std::vector<std::int64_t> words_;
  /// Each with the word of its list or map.
  std::vector<std::pair<std::size_t, std::shared_ptr<const Contents>>> collections_;
  /// Never shrinks, so that one sample serves entities of any kind without allocating again.
  std::vector<LayerSample> layers_;
  std::size_t layer_count_ = 0;
};

}  // namespace statecast::client
