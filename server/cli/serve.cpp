// statecast serve
#include "host/serve.h"

#include <poll.h>
#include <sched.h>
#include <spdlog/spdlog.h>

#include "cli/service_flags.h"
#include "cli/settings.h"
#include "recording/command_mapper.h"

namespace statecast::cli {
namespace {

struct ServeOptions : host::LiveOptions {
  std::vector<Override> overrides;
  std::optional<std::string> resume;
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

void serve(const ServeOptions& options, const Vocabulary& vocabulary) {
  if (options.resume && !options.game && !options.overrides.empty())
    throw CLI::ValidationError{"--set", "with --resume it needs GAME too"};
  std::optional<rooms::InitialWorld> resumed;
  if (options.resume) {
    resumed.emplace(naming_file(*options.resume, [&] {
      return rooms::resume_world(*options.resume, vocabulary,
                                 {.world = {.traced = options.traced}});
    }));
  }
  auto game = resumed ? resumed->content
                      : std::make_shared<const Content>(load_game_to_serve(options, vocabulary));
  if (resumed && options.game) {
    game = std::make_shared<const Content>(
        load_for_recording(*options.game, game->sources, options.overrides, vocabulary));
    naming_file(*options.resume, [&] { require_reloadable(resumed->world.game(), *game->game); });
  }
  host::LiveOptions live = options;
  if (!live.webhook && !live.hosting.on_event) live.hosting.on_event = print_host_event;
  host::serve_live(options.service.to_options("Serving"), live, game, std::move(resumed),
                   vocabulary);
}

/// The cores that this process may run on.
std::size_t cores() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return std::min<std::size_t>(CPU_COUNT(&allowed), limits::threads);
}

/// The message never quotes the URL, which may hold a password.
std::string check_url(const std::string& text) {
  return http::parse_url(text) ? "" : "must be a URL that starts with http:// or https://";
}

void add_room_options(CLI::App& command, ServeOptions& options) {
  rooms::RoomsOptions& rooms = options.service.options.rooms;
  rooms.threads = cores();
  command.add_option("--threads", rooms.threads, "That tick the rooms; one a core unless given")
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
}

void add_recording_options(CLI::App& command, ServeOptions& options) {
  CLI::Option* none = command.add_flag("--no-record", options.no_record, "Keep no recording");
  add_option(command, "--data", "DIR", options.data, "The folder for recordings")
      ->capture_default_str();
  add_option(command, "--record", "FILE", options.record,
             "A new file for the main room's recording")
      ->excludes(none);
  const auto is_large_enough = [](const std::string& bytes) {
    return std::stod(bytes) >= limits::least_file_bytes
               ? ""
               : fmt::format("must be at least {} kB", limits::least_file_bytes / 1000);
  };
  add_option(command, "--record-limit", "SIZE", options.record_limit,
             "Go on in another file rather than pass this size; 256MB unless given")
      ->transform(CLI::AsSizeValue{true}.description(""))
      ->check(is_large_enough)
      ->excludes(none);
  add_option(command, "--record-keep", "N", options.record_keep,
             "Delete a room's full files, but for the last N")
      ->transform(decimal(1, INT32_MAX))
      ->excludes(none);
  add_option(command, "--resume", "FILE", options.resume,
             "Carry on from the end of a recording, under GAME's files if that is given")
      ->excludes("--seed");
}

void add_cluster_options(CLI::App& command, ServeOptions& options) {
  cluster::NodeOptions& node = options.node;
  CLI::Option* cluster = add_option(command, "--cluster", "URL[,URL]", node.etcd.urls,
                                    "Be a node of the cluster that this etcd keeps")
                             ->check(check_url)
                             ->delimiter(',')
                             ->allow_extra_args(false)
                             ->needs("--data")
                             ->excludes("--record", "--no-record", "--resume");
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
