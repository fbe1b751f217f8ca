// Compiles game.yaml, and runs the passes over each kind that it names.
#include "compiler/draft.h"
#include "compiler/prediction/plan.h"
#include "compiler/transition_plans.h"

namespace statecast {
namespace {

constexpr std::string_view room_kind = "room";

/// An override with no value cancels the earlier overrides of its key.
std::vector<Override> effective_overrides(std::span<const Override> overrides) {
  std::vector<Override> kept;
  for (const Override& override : overrides) {
    const auto is_taken_back = [&](const Override& earlier) {
      return override.value.empty() && earlier.key == override.key;
    };
    if (std::erase_if(kept, is_taken_back) == 0) kept.push_back(override);
  }
  return kept;
}

/// Turns a declaration that is only a type, or a list of choices, into one with a value.
void set_initial(Node& declaration, const Node& value) {
  if (!declaration.is_map()) {
    Node longhand = Node::map(declaration.place);
    longhand.key = declaration.key;
    longhand.key_place = declaration.key_place;
    longhand.set("type", declaration.is_list() ? Node::scalar("enum", value.place) : declaration);
    if (declaration.is_list()) longhand.set("choices", declaration);
    declaration = std::move(longhand);
  }
  declaration.set("initial", value);
}

void apply_override(Node& game, const Override& override, Diagnostics& diagnostics) {
  const Place place = Place::in_file(fmt::format("--set {}={}", override.key, override.value));
  const Node value = Node::scalar(override.value, place);
  const auto section = [&](Node& parent, const std::string& key) -> Node& {
    return parent.find(key) != nullptr ? *parent.find(key) : parent.set(key, Node::map(place));
  };

  if (override.key == "spawn" && override.value == "none") {
    game.set("spawn", Node::list(place));
    for (Node& each : levels_in(game)) {
      if (each.find("spawn") != nullptr) each.set("spawn", Node::list(place));
    }
    return;
  }
  Node* parameters = game.find("parameters");
  if (Node* parameter = parameters != nullptr ? parameters->find(override.key) : nullptr)
    return set_initial(*parameter, value);
  std::vector<std::string> known = names_of(grammar::settings.keys, &Key::name);
  const bool is_setting = std::ranges::find(known, override.key) != known.end();
  if (is_setting || section(game, "tuning").find(override.key) != nullptr) {
    section(game, is_setting ? "settings" : "tuning").set(override.key, value);
    return;
  }
  const std::size_t dot = override.key.find('.');
  Node* kind = section(game, "kinds").find(override.key.substr(0, dot));
  if (kind != nullptr && dot != std::string::npos) {
    if (kind->is_scalar()) kind->set("behaviour", Node::scalar(kind->text, kind->place));
    section(*kind, "tuning").set(override.key.substr(dot + 1), value);
    return;
  }
  for (const char* constants : {"parameters", "tuning"}) {
    for (const Node& constant : section(game, constants).items) known.push_back(constant.key);
  }
  diagnostics.error(place, "the game has no setting or tuning named \"{}\"{}", override.key,
                    suggest(override.key, known));
}

class GameReader {
 public:
  GameReader(GameDraft& draft, const Node& document)
      : draft_(draft),
        game_(draft.game),
        context_(draft),
        file_(draft.fields(document, grammar::game)) {}

  void read() {
    game_.name = file_.text("game");
    read_settings(draft_.fields(section("settings"), grammar::settings));
    const std::vector<const Node*> kinds = declare_kind_names();
    declare_levels(draft_, file_);
    // Every use of the points and routes of a level that could not be read would be reported too.
    if (draft_.is_incomplete) return;
    declare_game_definitions(draft_, file_);
    const std::size_t errors_before = draft_.diagnostics.error_count();
    read_tables(draft_, file_.entries("tables"));
    // Every use of a table that could not be read would be reported too.
    if (draft_.diagnostics.error_count() != errors_before) return;
    declare_room_parameters(draft_, file_.entries("parameters"));
    for (const Node& constant : file_.entries("tuning")) {
      if (!draft_.tuning.values.contains(constant.key)) continue;
      draft_.diagnostics.error(constant.key_place, "\"{}\" is already the name of a parameter",
                               constant.key);
    }
    read_tuning(file_.entries("tuning"), {}, context_, draft_.tuning);
    const Node* room = file_.find(room_kind);
    const Node& level = choose_level(draft_, file_);
    const auto entities =
        read_level(draft_, level, {room_entity.number + (room != nullptr ? 1 : 0)});
    game_.constants = draft_.tuning.values;
    for (const Node& entry : file_.entries("inputs")) read_control(entry);
    if (room != nullptr) {
      for (const std::string_view name :
           {player_joined, player_dropped, player_resumed, player_left})
        offer_event(draft_, name, room->place);
    }
    if (game_.terrain && !game_.terrain->links().empty()) offer_link_events();
    declare_events(draft_, file_.entries("events"));
    declare_library_events(draft_, file_);
    std::optional<Fields> players;
    if (const Node* node = file_.find("players"))
      declare_join_parameters(draft_, players.emplace(draft_.fields(*node, grammar::players)));
    for (const Node& entry : file_.entries("messages")) declare_message(draft_, entry);
    read_kinds(kinds);
    if (draft_.is_incomplete) return;
    if (players) read_players(draft_, *players);
    std::vector<Node> spawns;
    for (const auto& list :
         {file_.list("spawn"), draft_.fields(level, grammar::level).list("spawn")})
      spawns.insert(spawns.end(), list.begin(), list.end());
    read_placements(draft_, entities, spawns);
    check_level_for_bodies(draft_);
    check_saves();
    if (draft_.diagnostics.ok()) warn_of_unused_definitions(draft_);
  }

 private:
  const Node& section(std::string_view key) const {
    static const Node absent;
    return file_.find(key) != nullptr ? *file_.find(key) : absent;
  }

  void offer_link_events() {
    const auto offer = [&](std::string_view name) {
      return offer_event(draft_, fmt::format("link.{}", name), draft_.level_place);
    };
    LinkEvents& events = game_.link_events.emplace();
    std::ranges::transform(grammar::link_type.words, events.started.begin(), offer);
    events.done = offer("done");
  }

  void read_settings(const Fields& fields) {
    Settings& settings = game_.settings;
    const auto whole = [&](std::string_view key, Word& value, Word high) {
      value = context_.integer(fields.find(key), value, 1, high);
    };
    const auto number = [&](std::string_view key, Fixed& value, Fixed low, Word high) {
      value = context_.number(fields.find(key), value, low, Fixed::from_int(high));
    };
    whole("tick_rate", settings.tick_rate, limits::tick_rate);
    whole("send_interval", settings.send_interval, settings.tick_rate);
    whole("paths_per_tick", settings.paths_per_tick, limits::paths_per_tick);
    whole("max_players", settings.max_players, limits::connections);
    whole("max_spawned", settings.max_spawned, limits::entities);
    number("view_radius", settings.view_radius, {}, 2 * limits::world_metres);
    number("position_tolerance", settings.position_tolerance, Fixed::ratio(1, 100), 10);
    number("yaw_tolerance", settings.yaw_tolerance, Fixed::ratio(1, 10), 180);
    settings.client_bytes_per_second =
        context_.integer(fields.find("client_bytes_per_second"), settings.client_bytes_per_second,
                         1000, 1'000'000'000);
    number("max_rewind", settings.max_rewind, {}, limits::rewind_seconds);
    number("resume_grace", settings.resume_grace, {}, 3600);
    for (const auto& [key, value] :
         {std::pair{"gravity", &settings.gravity}, {"friction", &settings.friction}})
      *value = context_.number(fields.find(key), *value, Settings::least_acceleration,
                               Settings::most_acceleration);
  }

  void read_control(const Node& entry) {
    const auto index = draft_.choice(entry, grammar::control_type);
    if (!index || !draft_.check_name(entry, "an input")) return;
    const auto type = static_cast<Control::Type>(*index);
    using enum Control::Type;
    std::size_t& used = type == Button ? buttons_ : type <= Stick ? axes_ : numbers_;
    game_.controls.push_back({entry.key, type, static_cast<std::uint8_t>(used)});
    used += type == Point ? 3 : type == Stick ? 2 : 1;
    if (buttons_ > limits::buttons || axes_ > limits::axes) {
      draft_.diagnostics.error(entry.key_place,
                               "a game may have {} buttons and {} axes; a stick is two",
                               limits::buttons, limits::axes);
    } else if (numbers_ > limits::input_numbers) {
      draft_.diagnostics.error(entry.key_place,
                               "a game may have {} angles and entities; a point is three",
                               limits::input_numbers);
    }
  }

  /// Kinds may share a file with the players, so it is a mistake only if no player is saved.
  void check_saves() const {
    for (const Kind& kind : game_.kinds) {
      if (kind.behaviour.saved.empty() || game_.saves) continue;
      draft_.diagnostics.warning(kind.behaviour.saved.front()->place,
                                 "only players are saved, and no player is a {}", kind.name.text);
    }
  }

  /// Types and tables may name kinds, so this comes before them. Returns each kind's entry.
  std::vector<const Node*> declare_kind_names() {
    if (file_.find(room_kind) != nullptr) game_.room = KindId{};
    std::vector<const Node*> entries;
    const auto add = [&](const Node& entry) {
      if (!draft_.check_name(entry, "a kind")) return;
      if (entries.size() >= limits::kinds) {
        return draft_.diagnostics.error(entry.key_place, "a game may have at most {} kinds",
                                        limits::kinds);
      }
      Kind& kind = game_.kinds.emplace_back();
      kind.id = static_cast<KindId>(entries.size());
      kind.name = Name{entry.key};
      draft_.kinds.push_back({kind});
      entries.push_back(&entry);
    };
    if (game_.room) add(*file_.find(room_kind));
    for (const Node& entry : file_.entries("kinds")) {
      if (game_.room && entry.key == room_kind) {
        draft_.diagnostics.error(entry.key_place,
                                 R"("room" is the kind of the room's own machine)");
      } else {
        add(entry);
      }
    }
    const auto names = names_of(entries, &Node::key);
    game_.kind_type = Type::enumeration(names);
    game_.choices.insert(names.begin(), names.end());
    return entries;
  }

  void read_kinds(std::span<const Node* const> entries) {
    for (std::size_t i = 0; i < entries.size(); ++i) declare_kind(draft_.kinds[i], *entries[i]);
    if (draft_.is_incomplete) return;
    for (KindDraft& kind : draft_.kinds) define_kind(kind);
  }

  /// Kinds that name one file share its URL, so that a client fetches it once.
  std::optional<Model> read_model(const Node& reference) {
    const auto file = read_text(reference, draft_.diagnostics);
    if (!file) return std::nullopt;
    const auto number = model_numbers_.try_emplace(*file, model_numbers_.size()).first->second;
    return Model{*file, reference.place, fmt::format("/models/{}.glb", number)};
  }

  void read_hidden_parts(const Fields& fields, Kind& kind) const {
    for (const Node& part : fields.list("hide")) {
      const auto name = read_text(part, draft_.diagnostics);
      if (!name || !kind.model) continue;
      kind.model->hidden_parts.push_back(*name);
      kind.model->hidden_places.push_back(part.place);
    }
    if (const Node* hide = fields.find("hide"); hide != nullptr && !kind.model)
      draft_.diagnostics.error(hide->key_place, R"("hide" names parts of a "model"; give one)");
  }

  /// A kind with a body is drawn at that size, and as a box if it is one, unless `node` says.
  Look read_look(const Node& node, const BodyShape& body) {
    const Fields fields = draft_.fields(node, grammar::look);
    Look look{.shape = body.is_box() ? Look::Shape::Box : Look::Shape::Figure,
              .colour = read_colour(draft_, fields),
              .opacity = context_.number(fields.find("opacity"), Fixed::one(), {}, Fixed::one())};
    if (const Node* shape = fields.find("shape"))
      look.shape = static_cast<Look::Shape>(draft_.choice(*shape, grammar::shape).value_or(0));
    look.size = body.is_declared || look.shape == Look::Shape::Figure
                    ? body.size()
                    : Vec3{Fixed::one(), Fixed::one(), Fixed::one()};
    if (const Node* size = fields.find("size")) look.size = context_.size(*size);
    return look;
  }

  void declare_kind(KindDraft& kind, const Node& entry) {
    if (entry.is_map()) {
      const Fields fields = draft_.fields(entry, grammar::kind);
      declare_body(draft_, kind, fields.find("body"));
      const Node* file = fields.find("behaviour");
      declare_states(draft_, kind, file != nullptr ? *file : entry, fields.entries("tuning"));
      if (const Node* model = fields.find("model")) kind.kind.model = read_model(*model);
      read_hidden_parts(fields, kind.kind);
      const Node* look = fields.find("look");
      if (look != nullptr || (kind.kind.shape().is_declared && !kind.kind.model))
        kind.kind.look = read_look(look != nullptr ? *look : Node{}, kind.kind.shape());
      kind.kind.always_in_view = fields.flag("always_in_view");
    } else {
      declare_body(draft_, kind, nullptr);
      declare_states(draft_, kind, entry, {});
    }
    declare_animator(draft_, kind);
    if (kind.animator && kind.kind.id == game_.room) {
      draft_.diagnostics.error(entry.place, "the room has no body, so it cannot have an animator");
    }
    declare_variables(draft_, kind);
    declare_definitions(draft_, kind);
    declare_senses(draft_, kind);
  }

  void define_kind(KindDraft& kind) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    define_latches(draft_, kind);
    define_states(draft_, kind);
    define_animator(draft_, kind);
    define_body(draft_, kind);
    lay_out(kind);
    // Otherwise a client would not know whether a distant door is closed.
    kind.kind.always_in_view |=
        (kind.kind.behaviour.blocks && !kind.kind.shape().is_solid) || kind.kind.id == game_.room;
    // A transition whose condition did not compile would look unconditional.
    if (draft_.diagnostics.error_count() == errors_before) {
      refuse_endless_cycles(kind.kind.behaviour, draft_.diagnostics);
      plan_transitions(kind.kind.behaviour);
      kind.kind.animator.find_root_motion();
      kind.kind.field_keys = FieldKeys::of(kind.kind);
    }
  }

  GameDraft& draft_;
  Game& game_;
  Context context_;
  Fields file_;
  std::size_t buttons_ = 0;
  std::size_t axes_ = 0;
  std::size_t numbers_ = 0;
  std::map<std::string, std::size_t> model_numbers_;
};

}  // namespace

std::unique_ptr<Game> compile_game(const Node& document, const Documents& documents,
                                   std::span<const Override> overrides,
                                   const Vocabulary& vocabulary, Diagnostics& diagnostics,
                                   const LevelBaker& baker, const SpriteSheets& sheets,
                                   SourceIndex* index) {
  auto game = std::make_unique<Game>();
  GameDraft draft{*game, documents, vocabulary, diagnostics, baker, sheets, index};
  Node overridden = document;
  if (document.is_map()) {
    include_level_files(draft, overridden);
    add_level_parameter(overridden);
    for (const Override& override : effective_overrides(overrides))
      apply_override(overridden, override, diagnostics);
  }
  GameReader{draft, overridden}.read();
  if (diagnostics.ok() && game->players &&
      draft.fields(*overridden.find("players"), grammar::players).flag("predict")) {
    game->program = plan_program(draft);
  }
  return diagnostics.ok() ? std::move(game) : nullptr;
}

}  // namespace statecast
