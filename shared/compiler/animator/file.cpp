// Compiles an animator's file, and those that it includes, for the kind that uses it.
#include "compiler/animator/draft.h"
#include "document/scalars.h"

namespace statecast {
namespace {

/// Lays `changes` over `base`: maps are merged by key, and anything else is replaced.
void overlay_node(Node& base, const Node& changes) {
  for (const Node& change : changes.items) {
    Node* old = base.find(change.key);
    // What a parameter follows is one value, even when it is a map of states.
    const bool merges = change.key != "follows" && (change.is_map() || is_null(change));
    if (old == nullptr) {
      base.shape = Node::Shape::Map;
      base.items.push_back(change);
    } else if (old->is_map() && merges) {
      overlay_node(*old, change);
    } else {
      *old = change;
    }
  }
}

/// Writes `Speed: float` and `weight: 1` in full, so that they merge with what another file adds.
void expand_shorthands(Node& document) {
  const auto expand = [](Node& entry, const std::string& key) {
    if (entry.is_scalar()) entry.set(key, Node::scalar(std::exchange(entry.text, {}), entry.place));
  };
  if (Node* parameters = document.find("parameters")) {
    for (Node& parameter : parameters->items) expand(parameter, "type");
  }
  if (Node* layers = document.find("layers")) {
    for (Node& layer : layers->items) {
      if (Node* weight = layer.find("weight")) expand(*weight, "initial");
    }
  }
}

/// The animator that `written` is or names, with all that it includes. Empty after an error.
std::optional<Node> assemble(GameDraft& draft, const Node& written, std::size_t depth,
                             std::set<std::string>& added_clips) {
  const Node* file = written.is_map() && depth == 0 ? &written : draft.open(written);
  if (file == nullptr) return std::nullopt;
  Node document = *file;
  expand_shorthands(document);
  const Node* included = document.find("include");
  if (included == nullptr) return document;
  if (depth == limits::animator_includes) {
    draft.diagnostics.error(included->place,
                            "animators include each other more than {} deep, or without end",
                            limits::animator_includes);
    return std::nullopt;
  }
  std::optional<Node> base = assemble(draft, *included, depth + 1, added_clips);
  if (!base) return std::nullopt;
  if (const Node* clips = document.find("clips")) {
    const Node* known = base->find("clips");
    for (const Node& clip : clips->items) {
      if (known == nullptr || known->find(clip.key) == nullptr) added_clips.insert(clip.key);
    }
  }
  overlay_node(*base, document);
  return base;
}

template <typename Visit>
void each_clip_under(const Animator& animator, std::uint16_t index, const Visit& visit) {
  const Motion& motion = animator.motions[index];
  if (motion.type == Motion::Type::Clip) visit(motion.clip);
  for (const Motion::Child& child : motion.children) each_clip_under(animator, child.motion, visit);
}

class AnimatorReader {
 public:
  AnimatorReader(GameDraft& draft, KindDraft& kind)
      : errors_before_(draft.diagnostics.error_count()),
        context_(draft, kind.animator->tuning, &kind),
        outline_(*kind.animator),
        file_(draft.fields(outline_.document, grammar::animator)),
        clips_(context_, file_),
        animator_(kind.kind.animator),
        rules_(kind.kind.animator_rules) {
    context_.constants = &kind.constants_of_animator;
  }

  void read() {
    for (const Node& entry : file_.entries("parameters"))
      define_binding(context_, entry.key, entry);
    for (std::size_t i = 0; i < animator_.layers.size(); ++i) {
      const Node& layer = *outline_.layers[i].node;
      if (const Node* weight = layer.find("weight")) {
        define_binding(context_, layer.key + ".weight", *weight);
      }
      if (!animator_.layers[i].has_tracks()) continue;
      read_states(i);
      define_layer_transitions(context_, i);
    }
    for (std::size_t i = 0; i < animator_.layers.size(); ++i) {
      if (animator_.layers[i].sync) read_synced_states(i);
    }
    if (context_.diagnostics().error_count() != errors_before_ || !clips_.is_known()) return;
    clips_.warn_of_unused(outline_.added_clips);
    find_heard_events();
    for (std::size_t i = 0; i < animator_.layers.size(); ++i) analyse_clips(i);
  }

 private:
  void read_states(std::size_t layer) {
    for (std::size_t i = 0; i < animator_.layers[layer].states.size(); ++i) {
      const Node& node = *outline_.layers[layer].states[i];
      const Fields fields = context_.draft.fields(node, grammar::animator_state);
      AnimatorState& state = animator_.layers[layer].states[i];
      state.motion = read_motion(context_, clips_, fields, node.key_node());
      state.cycle_offset = read_operand(context_, fields.find("cycle_offset"));
      if (const Node* time = fields.find("time")) state.time = read_operand(context_, time);
      if (const Node* speed = fields.find("speed"))
        read_speed(*speed, rules_.layers[layer].states[i]);
    }
  }

  void read_speed(const Node& node, StateRules& rules) {
    CompiledExpression speed = context_.expression(node, {Type::Float});
    constexpr Fixed fastest = Fixed::from_int(limits::clip_speed);
    if (speed.constant()) {
      rules.speed = context_.number(&node, Fixed::one(), -fastest, fastest);
    } else {
      rules.varying_speed = std::move(speed);
    }
  }

  void read_synced_states(std::size_t index) {
    const Node& node = *outline_.layers[index].node;
    const Fields fields = context_.draft.fields(node, grammar::synced_layer);
    Layer& layer = animator_.layers[index];
    layer.states = animator_.layers[*layer.sync].states;
    const std::uint16_t nothing = add_empty_motion(context_, clips_, node.key_place);
    for (AnimatorState& state : layer.states) state.motion = nothing;
    for (const Node& entry : fields.entries("motions")) {
      const Node name = entry.key_node();
      const Destination state = find_destination(context_, *layer.sync, 0, name);
      const auto motion =
          read_motion(context_, clips_, context_.draft.fields(entry, grammar::motion), name);
      if (state.type != Destination::Type::State) {
        context_.diagnostics().error(name.place, "\"{}\" is a machine; name a state inside it",
                                     name.text);
      } else if (state.index < layer.states.size()) {
        layer.states[state.index].motion = motion;
      }
    }
    if (fields.flag("timing")) {
      rules_.layers[*layer.sync].timed_by.push_back(static_cast<std::uint8_t>(index));
    }
  }

  void find_heard_events() {
    EventTable& events = context_.draft.game.events;
    std::set<EventId> listened_for;
    for (const State& state : context_.behaviour().states) {
      for (const Transition& transition : state.transitions) {
        listened_for.insert(transition.events.begin(), transition.events.end());
      }
    }
    for (const Clip& clip : animator_.clips) {
      auto& heard = rules_.heard.emplace_back();
      for (const Clip::TimedEvent& event : clip.events) {
        const auto id = events.add("clip." + event.name);
        if (id) events[*id].sent = outline_.document.place;
        const auto hears = [&](EventId listener) { return id && events.matches(listener, *id); };
        heard.push_back(std::ranges::any_of(listened_for, hears) ? id : std::nullopt);
      }
    }
  }

  void analyse_clips(std::size_t index) {
    const Layer& layer = animator_.layers[index];
    std::vector<bool> is_heard(layer.states.size());
    for (std::size_t i = 0; i < layer.states.size(); ++i) {
      each_clip_under(animator_, layer.states[i].motion, [&](std::uint16_t clip) {
        rules_.layers[animator_.source_of(index)].states[i].loops |= animator_.clips[clip].loops;
        for (const auto& id : rules_.heard[clip]) is_heard[i] = is_heard[i] || id;
      });
    }
    if (std::ranges::count(is_heard, true) > 0) rules_.layers[index].is_heard = std::move(is_heard);
  }

  std::size_t errors_before_;  ///< First, since making the other members may find errors.
  Context context_;
  const AnimatorDraft& outline_;
  Fields file_;
  ClipTable clips_;
  Animator& animator_;
  AnimatorRules& rules_;
};

void note_reads(AnimatorRules& rules) {
  const auto note_conditions = [&](const auto& list) {
    for (const auto& each : list) rules.condition_reads |= each.when ? each.when->reads : 0;
  };
  for (const LayerRules& layer : rules.layers) {
    note_conditions(layer.from_any);
    for (const AnimatorMachine& machine : layer.machines) {
      note_conditions(machine.entry.branches);
      note_conditions(machine.exit.branches);
    }
    for (const StateRules& state : layer.states) {
      note_conditions(state.transitions);
      if (state.varying_speed) rules.pace_reads |= state.varying_speed->reads;
    }
  }
}

}  // namespace

bool is_percentage(const Node& node) { return node.text.ends_with('%'); }

Fixed read_portion(Context& context, const Node* node, Fixed whole, Fixed low, Fixed high) {
  if (node == nullptr || !is_percentage(*node)) return context.number(node, {}, low, high);
  Node number = *node;
  number.text.pop_back();
  const Fixed most = Fixed::from_int(limits::state_loops * 100);
  const Fixed percent = context.number(&number, {}, low < Fixed{} ? -most : Fixed{}, most);
  return scaled(whole, percent, Fixed::from_int(100));
}

void declare_animator(GameDraft& draft, KindDraft& kind) {
  const auto& sources = kind.sources.front();
  const auto source = std::ranges::find_if(
      sources, [](const StateSource& each) { return each.fields.find("animator") != nullptr; });
  if (source == sources.end()) return;
  const Node& written = *source->fields.find("animator");
  std::set<std::string> added_clips;
  std::optional<Node> document = assemble(draft, written, 0, added_clips);
  if (!document) return;

  const Tuning* tuning = written.is_map() ? source->tuning : nullptr;
  kind.animator = {std::move(*document), tuning, std::move(added_clips)};
  const Node& whole = kind.animator->document;
  const Fields file = draft.fields(whole, grammar::animator);
  kind.kind.animator.name =
      whole.find("animator") != nullptr ? file.text("animator") : kind.kind.name.text;
  if (file.find("layers") == nullptr && whole.is_map()) {
    draft.diagnostics.error(whole.place,
                            R"(an animator needs "layers", or an "include" that has them)");
  }
  Context context{draft, tuning, &kind};
  context.constants = &kind.constants_of_animator;
  for (const Node& entry : file.entries("parameters")) declare_parameter(context, entry);
  declare_layers(context, file.entries("layers"));
}

void define_animator(GameDraft& draft, KindDraft& kind) {
  if (!kind.animator) return;
  AnimatorReader{draft, kind}.read();
  note_reads(kind.kind.animator_rules);
}

}  // namespace statecast
