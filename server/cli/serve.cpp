// statecast serve
#include <poll.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "cli/chronicle.h"
#include "cli/json_values.h"
#include "cli/recordings.h"
#include "cli/reloader.h"
#include "cli/service.h"
#include "recording/relay.h"
#include "recording/spool.h"
#include "recording/stored_game.h"
#include "world/migration.h"

namespace statecast::cli {
namespace {

struct ServeOptions {
  std::optional<std::string> game;
  std::vector<Override> overrides;
  WorldOptions world;
  ServiceOptions service;
  std::optional<std::string> record;
  bool no_record = false;
  std::uint64_t record_limit = 256'000'000;
  std::optional<std::size_t> record_keep;
  std::optional<std::string> resume;
  bool watch = false;
  Hosting hosting;
};

/// A world to serve, and the game that it runs.
struct Beginning {
  Content content;
  World world;
  std::optional<Content> today;  ///< For a resumed world to move to.
};

Beginning begin_afresh(const ServeOptions& options, const Vocabulary& vocabulary) {
  const Files built_in{
#include "embedded/keep.inc"
  };
  Diagnostics diagnostics;
  const Content content = require_game(
      options.game
          ? load_game(*options.game, options.overrides, vocabulary, diagnostics)
          : load_game({.files = built_in, .overrides = options.overrides}, vocabulary, diagnostics),
      diagnostics);
  return {content, World{*content.game, options.world}};
}

Beginning carry_on(const ServeOptions& options, const Vocabulary& vocabulary) {
  std::ifstream file = open_recording(*options.resume);
  const Outline outline = outline_of(file);
  if (outline.is_continued)
    spdlog::warn("the session went on in a later file; this goes back to the end of this one");
  if (!outline.damage.empty()) spdlog::warn("{}; this carries on from before that", outline.damage);
  Replayer replayer{file, vocabulary, options.world};
  replayer.go_to(outline.last, outline);
  if (replayer.divergence()) throw RecordingError{to_string(*replayer.divergence())};
  spdlog::info("carrying on from tick {}; players that may resume: {}", outline.last.number,
               replayer.world().seats().size());
  // By way of a snapshot, so that the host does not hear of the last tick again.
  const World& last = replayer.world();
  Beginning beginning{replayer.content(), World{last.game(), snapshot_of(last), last.options()}};
  if (options.game) {
    beginning.today = load_for_recording(*options.game, outline, options.overrides, vocabulary);
    require_reloadable(last.game(), *beginning.today->game);
  }
  return beginning;
}

/// Whoever reads standard output may have gone, or stopped reading, and must not stop the game.
void print_host_event(const HostEvent& event, const Inbox& /*inbox*/) {
  const std::string line =
      host_event_json(event).dump(-1, ' ', false, Json::error_handler_t::replace);
  pollfd output{.fd = fileno(stdout), .events = POLLOUT};
  if (poll(&output, 1, 0) != 1 || std::puts(line.c_str()) < 0 || std::fflush(stdout) != 0)
    spdlog::warn("standard output is not being read, so this is logged instead: {}", line);
}

/// A live game, and all that serves, records and reloads it.
class LiveGame {
 public:
  LiveGame(const ServeOptions& options, const Vocabulary& vocabulary, Beginning beginning)
      : options_(options),
        first_(std::move(beginning.content)),
        content_(std::make_shared<const Content>(beginning.today.value_or(first_))),
        world_(std::move(beginning.world)),
        // The port comes first, so that a busy one leaves no empty recording behind.
        service_(service_options(), {world_, room_, inspector_, content_}),
        chronicle_(world_, first_.sources, open_tape()) {
    room_.await_players();
    if (content_->sources != first_.sources) room_.reload(reload_of(*content_));
    if (!options.watch) return;
    reloader_.emplace(Watcher{
        *content_, [&vocabulary, path = *options.game, overrides = content_->sources.overrides,
                    running = first_.game](Diagnostics& diagnostics) {
          auto content = load_game(path, overrides, vocabulary, diagnostics);
          if (!content) return content;
          const std::string obstacle = obstacle_to_reload(*running, *content->game);
          if (obstacle.empty()) return content;
          diagnostics.error(Place::in_file(content->paths.front().string()),
                            "this needs a restart: {}", obstacle);
          return std::optional<Content>{};
        }});
  }

  void run() {
    service_.announce("Serving");
    const Liaison liaison{world_, first_.game, options_.hosting};
    room_.set_host(liaison);
    service_.run();
    spdlog::info("stopped on tick {} with hash {}", world_.now().number,
                 to_hex(world_.changes().hash));
    chronicle_.finish();
    if (spool_) spool_->finish();
  }

 private:
  ServiceOptions service_options() {
    ServiceOptions service = options_.service;
    service.server.before_tick = [this] { take_news(); };
    service.server.gauges = {
        {"statecast_recording", "Whether the session is being recorded.",
         [this] { return chronicle_.is_recording() ? 1.0 : 0.0; }},
        {"statecast_recording_waiting_bytes",
         "Bytes of the recording that the disk has yet to take.",
         [this] { return spool_ ? static_cast<double>(spool_->waiting_bytes()) : 0; }},
        {"statecast_recording_failures_total",
         "Writes to the recording that failed, as on a full disk.",
         [this] { return spool_ ? static_cast<double>(spool_->failures()) : 0; }, true}};
    return service;
  }

  Tape open_tape() {
    if (options_.no_record) return {};
    std::signal(SIGXFSZ, SIG_IGN);  // A quota is a full disk like any other.
    try {
      options_.record ? files_.emplace(*options_.record)
                      : files_.emplace("recordings", world_.game().name);
    } catch (const RecordingError& error) {
      if (options_.record) throw;
      throw Failure{
          fmt::format("{}; name a place with --record, or pass --no-record", error.what())};
    }
    if (options_.record_keep) files_->keep_only(*options_.record_keep);
    spdlog::info(
        "recording to {}, and to another file after each {:g} MB; {}",
        printable(files_->path().string()), static_cast<double>(options_.record_limit) / 1e6,
        options_.record_keep ? fmt::format("of the full ones, all but the last {} are deleted",
                                           *options_.record_keep)
                             : "none is deleted");
    return spool_.emplace(tape_of(*files_, options_.record_limit)).tape();
  }

  void take_news() {
    std::optional<Watcher::News> news = reloader_ ? reloader_->take() : std::nullopt;
    if (!news) return;
    const std::vector<Diagnostic>& errors = news->diagnostics.errors();
    for (const Diagnostic& error : errors) spdlog::error("not reloaded: {}", to_string(error));
    inspector_.show_errors(errors);
    if (!news->content) {
      if (errors.empty()) spdlog::info("the game's files are as they were");
      return;
    }
    for (const Diagnostic& warning : news->diagnostics.warnings())
      spdlog::warn("{}", to_string(warning));
    content_ = std::make_shared<const Content>(std::move(*news->content));
    room_.reload(reload_of(*content_));
    spdlog::info("reloading on tick {}", (world_.now() + 1).number);
  }

  const ServeOptions& options_;
  Content first_;
  std::shared_ptr<const Content> content_;  ///< The newest.
  World world_;
  Room room_{world_, [this](std::span<const Command> commands) {
               chronicle_.observe(commands);
               inspector_.observe(commands);
             }};
  admin::Inspector inspector_{world_, room_};
  Service service_;
  std::optional<RecordingFiles> files_;
  std::optional<Spool> spool_;
  Chronicle chronicle_;
  std::optional<Reloader> reloader_;
};

void serve(const ServeOptions& options, const Vocabulary& vocabulary) {
  if (options.resume && !options.game && !options.overrides.empty())
    throw CLI::ValidationError{"--set", "with --resume it needs GAME too"};
  LiveGame{options, vocabulary,
           options.resume
               ? naming_file(*options.resume, [&] { return carry_on(options, vocabulary); })
               : begin_afresh(options, vocabulary)}
      .run();
}

void add_recording_options(CLI::App& command, ServeOptions& options) {
  CLI::Option* none = command.add_flag("--no-record", options.no_record, "Keep no recording");
  command.add_option("--record", options.record, "A new file; one in ./recordings unless given")
      ->type_name("FILE")
      ->excludes(none);
  const auto is_large_enough = [](const std::string& bytes) {
    return std::stod(bytes) >= limits::least_file_bytes
               ? ""
               : fmt::format("must be at least {} kB", limits::least_file_bytes / 1000);
  };
  command
      .add_option("--record-limit", options.record_limit,
                  "Go on in another file rather than pass this size; 256MB unless given")
      ->transform(CLI::AsSizeValue{true}.description(""))
      ->check(is_large_enough)
      ->type_name("SIZE")
      ->excludes(none);
  command
      .add_option("--record-keep", options.record_keep,
                  "Delete this session's full files, but for the last N")
      ->transform(decimal(1, INT32_MAX))
      ->type_name("N")
      ->excludes(none);
}

}  // namespace

void add_serve(CLI::App& app, const Vocabulary& vocabulary, const Hosting& hosting) {
  const auto [command, options] =
      add_command(app, "serve", "Serve a game to clients, and record it", serve, vocabulary);
  options.hosting = hosting;
  if (!hosting.on_event) options.hosting.on_event = print_host_event;
  CLI::Option* game = command.add_option(
      "GAME", options.game, "A folder with a game.yaml; the built-in example unless given");
  add_service_options(command, options.service);
  add_seed_option(command, options.world.seed);
  add_set_option(command, options.overrides);
  add_trace_option(command, options.world.traced);
  add_recording_options(command, options);
  command
      .add_option("--resume", options.resume,
                  "Carry on from the end of a recording, under GAME's files if that is given")
      ->type_name("FILE")
      ->excludes("--seed");
  command.add_flag("--watch", options.watch, "Reload the game whenever one of its files is saved")
      ->needs(game);
}

}  // namespace statecast::cli
