// statecast serve
#include "host/serve.h"

#include <poll.h>
#include <sched.h>
#include <spdlog/spdlog.h>

#include "cli/service_flags.h"
#include "cli/settings.h"
#include "host/webhook/event_json.h"
#include "recording/command_mapper.h"
#include "recording/resume.h"

namespace statecast::cli {
namespace {

struct ServeOptions : host::LiveOptions {
  std::vector<Override> overrides;
  std::optional<std::string> resume;
  const CLI::Option* data_option = nullptr;
  ServiceFlags service;
};

/// A reader of standard output that has stalled or gone must not stop the game.
void print_host_event(const HostEvent& event, const Inbox& inbox) {
  const std::string line = text_of(rooms::host_event_json(event, inbox.room()));
  pollfd output{.fd = fileno(stdout), .events = POLLOUT};
  if (poll(&output, 1, 0) != 1 || std::puts(line.c_str()) < 0 || std::fflush(stdout) != 0)
    spdlog::warn("standard output is not being read, so this is logged instead: {}", line);
}

Content load_game_to_serve(const ServeOptions& options, const Vocabulary& vocabulary) {
  if (options.game) return load_whole_game(*options.game, options.overrides, vocabulary);
  const Files built_in{
#include "embedded/keep.inc"
  };
  Diagnostics diagnostics;
  auto content =
      load_game({.files = built_in, .overrides = options.overrides}, vocabulary, diagnostics);
  report(diagnostics);
  if (!content) throw Failure{};
  return std::move(*content);
}

/// `--resume` names a folder, unless it names a file or looks as if it was meant to.
bool is_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) ? std::filesystem::is_directory(path, ignored)
                                                : path.extension() != ".screc";
}

/// With no GAME, `--resume DIR` serves the game of the main room that is open there, if any room
/// is.
std::shared_ptr<const Content> game_left_open(const std::string& folder,
                                              const Vocabulary& vocabulary) {
  std::vector<std::vector<rooms::OpenRoom>> games;
  for (const std::filesystem::path& list : rooms::DataFolder::all_open_rooms(folder))
    games.push_back(rooms::OpenRooms::list(folder, list));
  std::erase_if(games, [](const auto& open) { return open.empty(); });
  if (games.empty()) return nullptr;

  const auto main = std::ranges::find(games[0], access::main_room,
                                      [](const auto& room) { return room.spec.name; });
  const auto file = games.size() == 1 && main != games[0].end()
                        ? rooms::file_to_resume(main->recording)
                        : std::nullopt;
  if (!file)
    throw Failure{fmt::format("name the GAME whose rooms are open in {}", printable(folder))};
  return naming_file(*file, [&] {
    std::ifstream recording = open_recording(*file);
    return std::make_shared<const Content>(
        resume_recording(recording, vocabulary, {}, {}, Tick::never(), [](const World&) {
        }).content);
  });
}

void serve(const ServeOptions& options, const Vocabulary& vocabulary) {
  host::LiveOptions live = options;
  if (!live.webhook && !live.hosting.on_event) live.hosting.on_event = print_host_event;
  std::shared_ptr<const Content> game;
  std::optional<host::ResumedMain> resumed;

  if (options.resume && is_folder(*options.resume)) {
    if (options.data_option->count() > 0 &&
        std::filesystem::weakly_canonical(live.data + "/") !=
            std::filesystem::weakly_canonical(*options.resume + "/"))
      throw CLI::ValidationError{"--resume", "its folder is the data folder, so leave --data out"};
    if (live.standalone.no_record)
      throw CLI::ValidationError{"--resume", "with a folder it excludes --no-record"};
    live.data = *options.resume;
    live.standalone.leaves_open = true;
    if (!options.game && !std::filesystem::exists(live.data))
      throw Failure{fmt::format("{}: there is no such folder or file; to start one, name the GAME",
                                printable(live.data))};
    if (!options.game && !live.standalone.is_fresh) game = game_left_open(live.data, vocabulary);
  } else if (options.resume) {
    if (options.seed) throw CLI::ValidationError{"--resume", "with a file it excludes --seed"};
    resumed.emplace(host::ResumedMain{*options.resume, naming_file(*options.resume, [&] {
                                        return rooms::resume_world(
                                            *options.resume, vocabulary,
                                            {.world = {.traced = options.traced}});
                                      })});
    game = resumed->initial.content;
  }
  if (game && !options.game && !options.overrides.empty())
    throw CLI::ValidationError{"--set", "with --resume it needs GAME too"};
  if (resumed && options.game) {
    game = std::make_shared<const Content>(
        load_for_recording(*options.game, game->sources, options.overrides, vocabulary));
    naming_file(*options.resume,
                [&] { require_reloadable(resumed->initial.world.game(), *game->game); });
  }
  if (!game) game = std::make_shared<const Content>(load_game_to_serve(options, vocabulary));
  host::serve_live(options.service.to_options("Serving"), live, game, std::move(resumed),
                   vocabulary);
}

/// The cores that this process may run on.
std::size_t cores() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return std::min<std::size_t>(CPU_COUNT(&allowed), limits::threads);
}

void add_room_options(CLI::App& command, ServeOptions& options) {
  rooms::RoomsOptions& rooms = options.service.options.rooms;
  std::size_t& threads = options.service.options.server.threads = cores();
  command
      .add_option("--threads", threads,
                  "That tick rooms, and as many for sockets; one a core unless given")
      ->transform(decimal(1, limits::threads));
  command.add_option("--max-rooms", rooms.max_rooms, "The most that may be open here")
      ->transform(decimal(1, limits::rooms))
      ->capture_default_str();
  add_option(command, "--room-idle", "SECONDS", rooms.idle_seconds,
             "Close a room that is empty for this long")
      ->transform(decimal(1, INT32_MAX))
      ->capture_default_str();
  add_option(command, "--webhook", "URL", options.webhook,
             "Post what the game emits to its host here")
      ->check(check_url);
  add_option(command, "--store", "URL", options.store,
             "Keep saved variables at this postgresql:// URL; in SQLite in --data unless given")
      ->check(saves::check_postgresql_url);
}

CLI::Option* add_size_option(CLI::App& command, const char* name, auto& bytes, std::size_t least,
                             const char* help) {
  const auto is_large_enough = [least](const std::string& number) {
    return std::stod(number) >= static_cast<double>(least)
               ? ""
               : fmt::format("must be at least {} kB", least / 1000);
  };
  return add_option(command, name, "SIZE", bytes, help)
      ->transform(CLI::AsSizeValue{true}.description(""))
      ->check(is_large_enough);
}

void add_recording_options(CLI::App& command, ServeOptions& options) {
  CLI::Option* none =
      command.add_flag("--no-record", options.standalone.no_record, "Keep no recording");
  options.data_option = add_option(command, "--data", "DIR", options.data,
                                   "The folder for recordings, and for what must outlast a crash")
                            ->capture_default_str();
  add_size_option(
      command, "--data-limit", options.data_limit, limits::least_data_bytes,
      "Delete the oldest recordings that no open room needs, to keep that folder under this size");
  add_option(command, "--record", "FILE", options.standalone.record,
             "A new file for the main room's recording")
      ->excludes(none);
  add_size_option(command, "--record-limit", options.record_limit, limits::least_file_bytes,
                  "Go on in another file rather than pass this size; 256MB unless given")
      ->excludes(none);
  add_option(command, "--record-keep", "N", options.record_keep,
             "Delete a room's full files, but for the last N")
      ->transform(decimal(1, INT32_MAX))
      ->excludes(none);
  add_option(command, "--resume", "DIR|FILE", options.resume,
             "As --data DIR --leave-open; or carry on the main room from the end of a recording");
  command.add_flag("--leave-open", options.standalone.leaves_open,
                   "At a stop, leave the rooms open for the next start to resume");
  command.add_flag("--fresh", options.standalone.is_fresh,
                   "Do not resume the rooms that were left open");
}

void add_cluster_options(CLI::App& command, ServeOptions& options) {
  cluster::NodeOptions& node = options.node;
  CLI::Option* cluster = add_option(command, "--cluster", "URL[,URL]", node.etcd.urls,
                                    "Be a node of the cluster that this etcd keeps")
                             ->check(check_url)
                             ->delimiter(',')
                             ->allow_extra_args(false)
                             ->needs("--data")
                             ->excludes("--record", "--no-record", "--resume", "--fresh");
  add_option(command, "--public-url", "URL", options.service.options.public_url,
             "Where clients reach this server, if not at --host and --port")
      ->check(check_url);
  command
      .add_option_function<int>(
          "--cluster-lease", [&node](int seconds) { node.lease = std::chrono::seconds{seconds}; },
          "After which a silent node loses its rooms; 4 unless given")
      ->transform(decimal(2, 600))
      ->type_name("SECONDS")
      ->needs(cluster);
  const auto add_pem = [&](const char* name, std::string& file, const char* help) {
    add_option(command, name, "FILE", file, help)
        ->check(CLI::ExistingFile.description(""))
        ->needs(cluster);
  };
  add_pem("--cluster-ca", node.etcd.tls.authorities, "The PEM authorities to trust for etcd");
  add_pem("--cluster-cert", node.etcd.tls.certificate, "A PEM certificate to show to etcd");
  add_pem("--cluster-key", node.etcd.tls.key, "Its PEM key");
}

}  // namespace

void add_serve(CLI::App& app, const Vocabulary& vocabulary, const Hosting& hosting) {
  const auto [command, options] = add_command(
      app, "serve", "Serve a game's rooms to clients, and record them", serve, vocabulary);
  options.hosting = hosting;
  add_config_option(command);
  CLI::Option* game = command.add_option(
      "GAME", options.game, "A folder with a game.yaml; the built-in example unless given");
  add_log_options(command);
  add_service_flags(command, options.service);
  add_seed_option(command, options.seed,
                  "Picks every random choice in the main room; a secret one unless given");
  add_set_option(command, options.overrides);
  add_trace_option(command, options.traced);
  command.add_flag("--watch", options.watch, "Reload the game whenever one of its files is saved")
      ->needs(game);
  add_room_options(command, options);
  add_recording_options(command, options);
  add_cluster_options(command, options);
  add_environment_names(command);
}

}  // namespace statecast::cli
