// Declares an animator's layers, machines and states, and resolves their names.
#include "compiler/animator/draft.h"

namespace statecast {
namespace {

/// In the order of `AnimatorFlag`.
constexpr auto output_names = std::to_array<std::string_view>({"playing", "finished", "fading"});

bool path_ends_with(std::string_view path, std::string_view end) {
  return path == end || (path.ends_with(end) && path[path.size() - end.size() - 1] == '/');
}

std::string path_within(const std::string& machine, const std::string& name) {
  return machine.empty() ? name : machine + "/" + name;
}

struct LayerStateReader {
  GameDraft& draft;
  Layer& layer;
  LayerRules& rules;
  LayerDraft& outline;

  void add_machine(const Node& node, AnimatorMachine machine, std::size_t depth) {
    const auto index = static_cast<std::uint16_t>(rules.machines.size());
    machine.states.first = static_cast<std::uint16_t>(layer.states.size());
    machine.place = node.key_place;
    rules.machines.push_back(std::move(machine));
    outline.machines.push_back(&node);
    if (const Node* states = node.find("states")) {
      for (const Node& child : read_entries(*states, draft.diagnostics)) {
        add_child(child, index, depth + 1);
      }
    }
    rules.machines[index].states.end = static_cast<std::uint16_t>(layer.states.size());
  }

  void add_child(const Node& node, std::uint16_t parent, std::size_t depth) {
    const std::string path = path_within(rules.machines[parent].path, node.key);
    if (!draft.check_name(node, "a state") || !fits_limits(node, path, depth)) return;
    if (node.find("states") != nullptr) {
      outline.paths[path] = {Destination::Type::Entry,
                             static_cast<std::uint16_t>(rules.machines.size())};
      return add_machine(node, {node.key, path, parent}, depth);
    }
    outline.paths[path] = {Destination::Type::State,
                           static_cast<std::uint16_t>(layer.states.size())};
    outline.states.push_back(&node);
    layer.states.push_back({node.key, Name{path}});
    rules.states.push_back({.machine = parent, .place = node.key_place});
  }

  bool fits_limits(const Node& node, const std::string& path, std::size_t depth) const {
    Diagnostics& diagnostics = draft.diagnostics;
    if (outline.paths.contains(path)) {
      diagnostics.error(node.key_place, "the layer already has a state at the path \"{}\"", path);
    } else if (depth > limits::state_depth) {
      diagnostics.error(node.key_place, "states nest at most {} deep", limits::state_depth);
    } else if (outline.paths.size() >= limits::states) {
      diagnostics.error(outline.node->key_place, "a layer may have at most {} states",
                        limits::states);
    } else {
      return true;
    }
    return false;
  }
};

Mask read_mask(GameDraft& draft, const Node& node) {
  const auto names = [&](std::span<const Node> items) {
    return names_of(items,
                    [&](auto& item) { return read_text(item, draft.diagnostics).value_or(""); });
  };
  if (!node.is_map()) return {.bones = names(read_list(node))};
  const Fields fields = draft.fields(node, grammar::mask);
  for (const Node& part : fields.list("parts")) draft.choice(part, grammar::body_part);
  return {names(fields.list("parts")), names(fields.list("bones")), names(fields.list("except"))};
}

std::optional<std::uint8_t> read_sync(const Node& name, std::span<const Node> layers,
                                      Diagnostics& diagnostics) {
  const auto index = read_choice(name, "layer", names_of(layers, &Node::key), diagnostics);
  if (!index) return std::nullopt;
  if (layers[*index].find("sync") == nullptr) return static_cast<std::uint8_t>(*index);
  diagnostics.error(name.place, "\"{}\" is synced too; name a layer that has states of its own",
                    name.text);
  return std::nullopt;
}

/// The one path among `paths` that ends with `name`. Throws NameError.
template <typename Found>
Found find_by_end(const std::map<std::string, Found>& paths, std::string_view name) {
  const std::pair<const std::string, Found>* found = nullptr;
  for (const auto& entry : paths) {
    if (!path_ends_with(entry.first, name)) continue;
    if (found != nullptr) {
      throw NameError{fmt::format(R"("{}" could mean "{}" or "{}"; write more of its path)", name,
                                  found->first, entry.first)};
    }
    found = &entry;
  }
  if (found != nullptr) return found->second;
  std::vector<std::string> known;
  const bool is_path = name.find('/') != std::string_view::npos;
  for (const auto& [path, unused] : paths) {
    known.push_back(is_path ? path : path.substr(path.rfind('/') + 1));
  }
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  throw NameError{fmt::format("no animator state named \"{}\"{}", name, suggest(name, known))};
}

}  // namespace

void declare_layers(Context& context, std::span<const Node> entries) {
  GameDraft& draft = context.draft;
  if (entries.size() > limits::layers) {
    draft.diagnostics.error(entries[limits::layers].key_place,
                            "an animator may have at most {} layers", limits::layers);
    entries = entries.first(limits::layers);
  }
  Kind& kind = context.kind->kind;
  for (const Node& entry : entries) {
    const Node* sync = entry.find("sync");
    const Fields fields =
        draft.fields(entry, sync != nullptr ? grammar::synced_layer : grammar::layer);
    draft.check_name(entry, "a layer");
    Layer& layer = kind.animator.layers.emplace_back(Layer{Name{entry.key}});
    LayerRules& rules = kind.animator_rules.layers.emplace_back();
    LayerDraft& outline = context.kind->animator->layers.emplace_back(LayerDraft{&entry});

    if (&entry != entries.data()) {
      layer.weight = declare_weight(context, entry, fields.find("weight"));
    } else if (const Node* weight = fields.find("weight")) {
      draft.diagnostics.error(weight->key_place, "the first layer always has its full weight");
    }
    layer.additive = fields.flag("additive");
    if (const Node* mask = fields.find("mask")) layer.mask = read_mask(draft, *mask);
    if (sync != nullptr) {
      layer.sync = read_sync(*sync, entries, draft.diagnostics);
    } else {
      LayerStateReader{draft, layer, rules, outline}.add_machine(entry, {entry.key}, 0);
    }
  }
}

Destination find_destination(const Context& context, std::size_t layer, std::size_t machine,
                             const Node& name) {
  const auto text = read_text(name, context.diagnostics());
  if (!text) return {};
  const auto& paths = context.kind->animator->layers[layer].paths;
  const auto& machines = context.kind->kind.animator_rules.layers[layer].machines;
  for (std::size_t scope = machine;; scope = machines[scope].parent) {
    const auto near = paths.find(path_within(machines[scope].path, *text));
    if (near != paths.end()) return near->second;
    if (scope == 0) break;
  }
  if (*text == "/") return {Destination::Type::Entry, 0};
  if (text->starts_with('/') && paths.contains(text->substr(1))) return paths.at(text->substr(1));
  try {
    return find_by_end(paths, *text);
  } catch (const NameError& error) {
    context.diagnostics().error(name.place, "{}", error.message);
    return {};
  }
}

FoundStates find_animator_states(const KindDraft& kind, std::string_view name) {
  if (!kind.animator) throw NameError{R"(this behaviour has no "animator")"};
  std::map<std::string, FoundStates> paths;
  for (std::size_t layer = 0; layer < kind.animator->layers.size(); ++layer) {
    const LayerDraft& outline = kind.animator->layers[layer];
    for (const auto& [path, to] : outline.paths) {
      const StateRange range =
          to.type == Destination::Type::State
              ? StateRange{to.index, static_cast<std::uint16_t>(to.index + 1)}
              : kind.kind.animator_rules.layers[layer].machines[to.index].states;
      paths[path_within(outline.node->key, path)] = {layer, to, range};
    }
  }
  // In an expression a slash divides, so dots may join the path instead.
  std::string path{name};
  const auto is_meant = [&](const auto& entry) { return path_ends_with(entry.first, path); };
  if (std::ranges::none_of(paths, is_meant)) {
    if (std::ranges::count(kind.kind.animator.layers, name,
                           [](const Layer& layer) -> std::string_view { return layer.name.text; }) >
        0) {
      throw NameError{
          fmt::format(R"("{0}" is a layer; name a state in it, as in "{0}.STATE")", name)};
    }
    std::ranges::replace(path, '.', '/');
  }
  if (paths.contains(path)) return paths.at(path);
  // After a layer's name, the end of a path is enough.
  for (std::size_t layer = 0; layer < kind.animator->layers.size(); ++layer) {
    const std::string prefix = kind.animator->layers[layer].node->key + "/";
    if (!path.starts_with(prefix)) continue;
    std::erase_if(paths, [&](const auto& entry) { return entry.second.layer != layer; });
    return find_by_end(paths, path.substr(prefix.size()));
  }
  return find_by_end(paths, path);
}

std::size_t find_layer(const KindDraft& kind, std::string_view name) {
  if (!kind.animator) throw NameError{R"(this behaviour has no "animator")"};
  const Animator& animator = kind.kind.animator;
  std::vector<std::string> known;
  for (std::size_t i = 0; i < animator.layers.size(); ++i) {
    if (animator.layers[i].name.text == name) return animator.source_of(i);
    known.push_back(animator.layers[i].name.text);
  }
  throw NameError{fmt::format("no layer named \"{}\"{}", name, suggest(name, known))};
}

const Variable* animator_output(const Context& context, AnimatorFlag flag, std::string_view name) {
  const FoundStates found = flag == AnimatorFlag::Fading
                                ? FoundStates{find_layer(*context.kind, name)}
                                : find_animator_states(*context.kind, name);
  const Name full{fmt::format("{}.{}", output_names[index_of(flag)], name)};
  auto& outputs = context.kind->kind.animator_rules.layers[found.layer].outputs;
  for (const AnimatorOutput& output : outputs) {
    if (output.variable->name.key == full.key) return output.variable;
  }
  const Variable* added =
      add_variable(context, {.name = full, .type = Type::Bool, .set_by = "the animator"});
  if (added == nullptr) throw NameError{fmt::format("\"{}\" cannot be a variable", full.text)};
  outputs.push_back({flag, found.range, added});
  return added;
}

void declare_animator_output(const Context& context, std::string_view name) {
  const std::size_t dot = name.find('.');
  const auto flag = std::ranges::find(output_names, name.substr(0, dot));
  const auto is_taken = [&](std::string_view whole) {
    return context.behaviour().find_variable(whole) != nullptr;
  };
  if (dot == std::string_view::npos || flag == output_names.end() || is_taken(name) ||
      is_taken(*flag))
    return;
  animator_output(context, static_cast<AnimatorFlag>(flag - output_names.begin()),
                  name.substr(dot + 1));
}

}  // namespace statecast
