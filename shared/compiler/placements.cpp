// Compiles the entities that a game puts in the world: the level's, the spawns and the players.
#include "compiler/draft.h"

namespace statecast {
namespace {

Placement read_placement(Context& context, const Fields& fields, KindId kind,
                         bool is_from_map = false) {
  KindDraft& placed = context.draft.kinds[index_of(kind)];
  const Level::View view = context.draft.game.level.view;
  Placement placement{.kind = kind,
                      .variables = context.assignments(fields.entries("with"),
                                                       context.draft.game[kind], is_from_map),
                      .place = fields.find("kind")->place};
  if (const Node* yaw = fields.find("yaw")) {
    placement.yaw = context.expression(*yaw, {Type::Float, true});
  } else if (view == Level::View::Side && placed.walks && !placed.kind.shape().is_box()) {
    // Other kinds keep a yaw of 0, so that the X of their boxes and zones is the screen's.
    placement.yaw = context.expression(Node::scalar("90", placement.place), {Type::Float, true});
  }

  // The origin of a map is its very corner.
  const char* usual = view == Level::View::None ? "[0, 0, 0]" : "anywhere";
  const Node at =
      fields.find("at") != nullptr ? *fields.find("at") : Node::scalar(usual, placement.place);
  const std::size_t errors_before = context.diagnostics().error_count();
  if (at.text != "anywhere") placement.at = context.expression(at, {Type::Vector, true});
  if (!placement.at || !placement.at->constant()) {
    // It will be moved to the nearest place to stand.
    require_navmesh(context.draft, placed);
  } else if (context.diagnostics().error_count() == errors_before) {
    check_spawn_point(context.draft, placed, placement.at->constant()->vector(), at.place);
  }
  return placement;
}

/// Null if it names no kind.
const Kind* add_placement(GameDraft& draft, const Fields& fields, Word count,
                          bool is_from_map = false) {
  Context context{draft};
  const Node* name = fields.find("kind");
  const auto kind = name == nullptr ? std::nullopt : context.find_kind(*name);
  if (!kind) return nullptr;
  draft.game.placements.push_back(read_placement(context, fields, *kind, is_from_map));
  draft.game.placements.back().count = count;
  return &draft.game[*kind];
}

void add_level_entity(GameDraft& draft, const LevelEntity& entity) {
  Node entry = entity.entry;
  if (const Kind* kind =
          entity.object != nullptr ? draft.game.find_kind(entity.object->kind) : nullptr)
    entry.set("with", draft.tile_level->variables_of(*entity.object, *kind));
  const Fields fields = draft.fields(entry, grammar::named_entity);
  const Kind* kind = add_placement(draft, fields, 1, entity.object != nullptr);
  if (kind == nullptr) return;
  if (!entity.is_named()) draft.game.placements.back().map_object = hash_of(entry);
  const Node* blocker = fields.find("blocker");
  if (blocker == nullptr) return;
  // Otherwise a client would not know whether a distant door is closed.
  draft.game.kinds[index_of(kind->id)].always_in_view = true;
  if (!kind->behaviour.blocks) {
    draft.diagnostics.error(blocker->key_place,
                            R"(nothing would close it: no state of {} has "blocks: true")",
                            kind->name.text);
  }
}

/// A table's column gives only the kinds that are in it.
std::vector<std::string> possible_kinds(const CompiledExpression& choice) {
  std::vector<std::string> names = choice_names(choice.result.type);
  const ExpressionStep& step = choice.steps[choice.result.parts.front()];
  if (step.op != Op::Cell) return names;
  const auto& [table, column] = choice.columns[index_of(step.value)];
  std::erase_if(names, [cells = &table->columns[column].cells](const std::string& name) {
    return std::ranges::count(*cells, name_key(name)) == 0;
  });
  return names;
}

}  // namespace

void read_placements(GameDraft& draft, std::span<const LevelEntity> entities,
                     std::span<const Node> spawns) {
  for (const bool is_named : {true, false}) {
    for (const LevelEntity& entity : entities) {
      if (entity.is_named() == is_named) add_level_entity(draft, entity);
    }
  }
  // Leave space for the room's machine and the players.
  auto room_left = static_cast<Word>(limits::entities - limits::connections - 1 - entities.size());
  for (const Node& node : spawns) {
    const Fields fields = draft.fields(node, grammar::placement);
    const Word count =
        Context{draft}.integer(fields.find("count"), 1, 0, std::max<Word>(room_left, 0));
    room_left -= count;
    add_placement(draft, fields, count);
  }
}

std::optional<CompiledExpression> read_choice_of_kind(Context& context, const Node& node,
                                                      bool may_draw) {
  // A plain name is looked up first, since it may have characters that read as operators.
  const auto is_another_name = [&] {
    Diagnostics ignored;
    const auto value = compile_expression(node, {.may_draw = may_draw}, context, ignored);
    return value && value->result.type.base == Type::Enum;
  };
  if (context.draft.game.find_kind(node.text) != nullptr ||
      (node.text.find_first_of(".([") == std::string::npos && !is_another_name())) {
    const auto kind = context.find_kind(node);
    if (!kind) return std::nullopt;
    const Name& name = context.draft.game[*kind].name;
    return CompiledExpression{.steps = {ExpressionStep{}, ExpressionStep{.value = name.key}},
                              .result = {Type::enumeration(std::array{name.text}), {1}}};
  }
  auto expression =
      compile_expression(node, {.may_draw = may_draw}, context, context.diagnostics());
  if (!expression || expression->result.type.base == Type::Enum) return expression;
  context.diagnostics().error(node.place, "expected a choice of kinds, but found {}",
                              describe(expression->result.type));
  return std::nullopt;
}

void read_players(GameDraft& draft, const Fields& fields) {
  Players& players = *draft.game.players;
  Context context{draft};
  context.join = players.parameters;
  const Node* node = fields.find("kind");
  auto choice = node == nullptr ? std::nullopt : read_choice_of_kind(context, *node, false);
  if (!choice) return;
  players.kind = std::move(*choice);
  for (const std::string& name : possible_kinds(players.kind)) {
    const auto kind = context.find_kind(Node::scalar(name, node->place));
    if (!kind || std::ranges::count(players.placements, *kind, &Placement::kind) > 0) continue;
    players.placements.push_back(read_placement(context, fields, *kind));
    draft.game.saves |= !draft.game[*kind].behaviour.saved.empty();
  }
  if (players.placements.empty() && draft.diagnostics.ok())
    draft.diagnostics.error(node->place, "this never gives a kind");
}

}  // namespace statecast
