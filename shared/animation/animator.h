// An animator's clips, blend trees, states and layers. Clients get all of this. The transitions
// stay on the server, in model/animator_rules.h.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "animation/frames.h"
#include "statecast/function_ref.h"
#include "statecast/hash.h"
#include "statecast/ids.h"
#include "statecast/maths.h"

namespace statecast {

/// Gives the value of the float parameter in a slot.
using Parameters = FunctionRef<Fixed(Slot)>;

/// A number, or a float parameter in its place.
struct Operand {
  Fixed constant;
  std::optional<Slot> parameter;

  Fixed value(Parameters parameters) const { return parameter ? parameters(*parameter) : constant; }
};

struct Clip {
  struct TimedEvent {
    std::string name;
    Fixed time;  ///< Ticks from the clip's start, at most its length.
  };

  struct RootKey {
    Fixed time;  ///< Ticks from the clip's start.
    Vec3 place;  ///< In the entity's own frame, at height 0.
  };

  /// What clients draw for the clip while its entity faces one way. Only they read it.
  struct Version {
    std::string animation;
    FrameSequence
        frames;      ///< If the animator has a sheet. They are stretched to the clip's length.
    Fixed from_yaw;  ///< It shows up to the next version's, round the circle.
    bool is_mirrored = false;
  };

  std::string name;  ///< Empty for the clip that stands for no motion at all.
  Fixed length;      ///< Ticks; zero for a single pose.
  bool loops = false;
  std::vector<TimedEvent> events;  ///< By rising time.
  std::string animation;           ///< Its name in the model, if that is not `name`.
  std::vector<RootKey> root_path;  ///< By rising time. Empty unless the clip moves its entity.
  std::vector<Version> versions;   ///< By rising yaw. Empty unless it has facings or frames.
};

/// A node of a blend tree: a clip, or a blend of other motions.
struct Motion {
  /// The values are those of `wire::MotionType`.
  enum class Type : std::uint8_t {
    Clip,
    Linear,
    SimpleDirectional,
    FreeformDirectional,
    FreeformCartesian,
    Direct,
    NormalisedDirect,
  };

  struct Child {
    Fixed x, y;                  ///< Its threshold or position. In a linear blend, `x` ascends.
    Operand weight;              ///< In a direct blend.
    Fixed speed = Fixed::one();  ///< Not zero. A negative one plays it backwards.
    Fixed cycle_offset;          ///< In loops.
    std::uint16_t motion = 0;    ///< Comes before its parent in `Animator::motions`.
  };

  Type type = Type::Clip;
  std::uint16_t clip = 0;
  Operand x, y;                 ///< The blend parameters.
  std::vector<Child> children;  ///< A blend has at least one.

  bool is_direct() const { return type >= Type::Direct; }
  bool is_planar() const { return type > Type::Linear && !is_direct(); }
};

struct AnimatorState {
  std::string name;
  Name path;  ///< Includes the enclosing machines: "Combat/Sword".
  std::uint16_t motion = 0;
  Operand cycle_offset;         ///< In loops.
  std::optional<Operand> time;  ///< In loops. If set, it replaces the state's clock.
};

/// The part of a skeleton that a layer moves. Only the client's engine gives it a meaning.
struct Mask {
  std::vector<std::string> parts;   ///< Of a humanoid.
  std::vector<std::string> bones;   ///< Each bone includes its descendants,
  std::vector<std::string> except;  ///< apart from these and theirs.
};

struct Layer {
  Name name;
  std::vector<AnimatorState> states;
  Operand weight{Fixed::one()};
  bool additive = false;
  std::optional<Mask> mask;
  /// A synced layer shares this layer's states and clocks, and plays its own motions.
  std::optional<std::uint8_t> sync;

  /// Whether the layer uses its own LayerState.
  bool has_tracks() const { return !sync && !states.empty(); }
};

struct Animator {
  std::string name;
  std::vector<Clip> clips;
  std::vector<Motion> motions;
  std::vector<Layer> layers;
  std::string sheet;       ///< The path from which clients fetch its sprite sheet, if it has one.
  FrameTimes frame_times;  ///< Of that sheet.
  /// By motion: whether it has a clip with a root path. Empty if none has.
  std::vector<bool> moves_root;

  /// Fills `moves_root`, once the clips and the motions are complete.
  void find_root_motion() {
    const auto has_path = [](const Clip& clip) { return !clip.root_path.empty(); };
    if (std::ranges::none_of(clips, has_path)) return;
    const auto child_moves = [&](const Motion::Child& child) { return moves_root[child.motion]; };
    for (const Motion& motion : motions) {
      moves_root.push_back(motion.type == Motion::Type::Clip
                               ? has_path(clips[motion.clip])
                               : std::ranges::any_of(motion.children, child_moves));
    }
  }
  bool has_root_motion() const { return !moves_root.empty(); }
  bool has_clip_events() const {
    return std::ranges::any_of(clips, [](const Clip& clip) { return !clip.events.empty(); });
  }
  /// The layer whose LayerState says what `layer` shows.
  std::size_t source_of(std::size_t layer) const {
    return layers[layer].sync ? *layers[layer].sync : layer;
  }
};

}  // namespace statecast
