#include "cli/serve_options.h"

#include <sched.h>

#include "cli/logging.h"
#include "cli/settings.h"

namespace statecast::cli {
namespace {

/// Those that this process may run on.
std::size_t cores() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return std::min<std::size_t>(CPU_COUNT(&allowed), limits::threads);
}

/// It never quotes the URL, which may hold a password.
std::string check_url(const std::string& text) {
  return http::is_http_url(text) ? "" : "must be a URL that starts with http:// or https://";
}

void add_room_options(CLI::App& command, ServeOptions& options) {
  rooms::RoomsOptions& rooms = options.service.rooms;
  rooms.threads = cores();
  command.add_option("--threads", rooms.threads, "That tick the rooms; one a core unless given")
      ->transform(decimal(1, limits::threads));
  command.add_option("--max-rooms", rooms.max_rooms, "The most that may be open here")
      ->transform(decimal(1, limits::rooms))
      ->capture_default_str();
  command.add_option("--room-idle", rooms.idle_seconds, "Close a room that is empty for this long")
      ->transform(decimal(1, INT32_MAX))
      ->type_name("SECONDS")
      ->capture_default_str();
  command.add_option("--webhook", options.webhook, "Post what the game emits to its host here")
      ->check(check_url)
      ->type_name("URL");
}

void add_recording_options(CLI::App& command, ServeOptions& options) {
  CLI::Option* none = command.add_flag("--no-record", options.no_record, "Keep no recording");
  command.add_option("--data", options.data, "The folder for recordings")
      ->type_name("DIR")
      ->capture_default_str();
  command.add_option("--record", options.record, "A new file for the main room's recording")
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
                  "Delete a room's full files, but for the last N")
      ->transform(decimal(1, INT32_MAX))
      ->type_name("N")
      ->excludes(none);
  command
      .add_option("--resume", options.resume,
                  "Carry on from the end of a recording, under GAME's files if that is given")
      ->type_name("FILE")
      ->excludes("--seed");
}

void add_cluster_options(CLI::App& command, ServeOptions& options) {
  cluster::NodeOptions& node = options.node;
  CLI::Option* cluster =
      command
          .add_option("--cluster", node.etcd.urls, "Be a node of the cluster that this etcd keeps")
          ->check(check_url)
          ->type_name("URL[,URL]")
          ->delimiter(',')
          ->allow_extra_args(false)
          ->needs("--data")
          ->excludes("--record", "--no-record", "--resume");
  command
      .add_option("--public-url", options.service.public_url,
                  "Where clients reach this server, if not at --host and --port")
      ->check(check_url)
      ->type_name("URL");
  command
      .add_option_function<int>(
          "--cluster-lease", [&node](int seconds) { node.lease = std::chrono::seconds{seconds}; },
          "After which a silent node loses its rooms; 4 unless given")
      ->transform(decimal(2, 600))
      ->type_name("SECONDS")
      ->needs(cluster);
  const auto add_pem = [&](const char* name, std::string& file, const char* help) {
    command.add_option(name, file, help)
        ->check(CLI::ExistingFile.description(""))
        ->type_name("FILE")
        ->needs(cluster);
  };
  add_pem("--cluster-ca", node.etcd.tls.authorities, "The PEM authorities to trust for etcd");
  add_pem("--cluster-cert", node.etcd.tls.certificate, "A PEM certificate to show to etcd");
  add_pem("--cluster-key", node.etcd.tls.key, "Its PEM key");
}

}  // namespace

void add_serve_options(CLI::App& command, ServeOptions& options) {
  add_config_option(command);
  CLI::Option* game = command.add_option(
      "GAME", options.game, "A folder with a game.yaml; the built-in example unless given");
  add_log_options(command);
  add_service_options(command, options.service);
  add_seed_option(command, options.seed);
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
