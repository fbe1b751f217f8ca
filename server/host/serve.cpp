#include "host/serve.h"

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include <csignal>

#include "host/reloader.h"
#include "host/rooms/replay_instance.h"
#include "host/rooms/travel.h"
#include "host/saves/limits.h"
#include "host/storage/data_limit.h"
#include "host/threads/hosting_thread.h"
#include "system/entropy.h"
#include "world/migration.h"

namespace statecast::host {
namespace {

using rooms::RoomSpec;

constexpr std::chrono::seconds last_posts_time{2};

constexpr std::string_view needs_store =
    "the nodes of a cluster must share their saves, so a game with saved variables needs --store "
    "postgresql://...";

bool may_save(const LiveOptions& options) { return options.store || !options.is_cluster(); }

saves::SaveService::Connect connection_to_store(const LiveOptions& options,
                                                const rooms::DataFolder& data) {
  return [&options, file = data.saves()](saves::IfAbsent if_absent) {
    if (!may_save(options)) throw saves::StoreError{std::string{needs_store}};
    return options.store ? saves::open_postgresql(*options.store)
                         : saves::open_sqlite(file, if_absent);
  };
}

access::Secret travel_key_for(const ServiceOptions& service, const LiveOptions& options,
                              const rooms::DataFolder& data) {
  if (service.secret) return *service.secret;
  try {
    return options.is_cluster() ? rooms::shared_travel_key(data)
                                : access::Secret{access::random_key()};
  } catch (const DiskError& error) {
    throw std::runtime_error{fmt::format("cannot write to --data: {}", error.what())};
  }
}

FileWatcher watcher_of(const Content& running, const LiveOptions& options,
                       const editing::GameFiles& files) {
  return {running, [&files, &options, first = running.game](Diagnostics& diagnostics) {
            auto content = files.load(diagnostics);
            if (!content) return content;
            const std::string obstacle = content->game->saves && !may_save(options)
                                             ? std::string{needs_store}
                                             : obstacle_to_reload(*first, *content->game);
            if (obstacle.empty()) return content;
            diagnostics.error(Place::in_file(content->paths.front().string()),
                              "this needs a restart: {}", obstacle);
            return std::optional<Content>{};
          }};
}

/// A live game, and all that serves, records and reloads its rooms.
class LiveGame {
 public:
  /// Listens before anything is recorded, so that a busy port leaves no empty recording behind.
  LiveGame(const ServiceOptions& service, const LiveOptions& options,
           const std::shared_ptr<const Content>& game, const Vocabulary& vocabulary)
      : options_(options),
        data_(options.data, game->game->name),
        saves_(game->game->name, connection_to_store(options, data_)),
        files_(game, vocabulary, options.watch),
        hosting_thread_(options.hosting),
        services_{.hosting = hosting_thread_.callbacks(),
                  .file_bytes = options.record_limit,
                  .files_kept = options.record_keep,
                  .data_bytes = options.data_limit.value_or(UINT64_MAX),
                  .traced = options.traced,
                  .saves = &saves_,
                  .travel_key = travel_key_for(service, options, data_)},
        service_(with_services(service), game, vocabulary) {
    std::signal(SIGXFSZ, SIG_IGN);  // Treat a file size limit as a full disk.
    if (!options.standalone.no_record)
      service_.rooms().note_faults_in(services_.faults.emplace(data_.faults()));
    start_webhook(service.secret);
    start_saves(*game->game);
    add_metrics(service_.server());
    add_store_metrics(service_.server());
    if (options.watch) reloader_.emplace(watcher_of(*game, options, files_));
  }

  void run_standalone(std::optional<ResumedMain> resumed) {
    const std::filesystem::path spared = resumed ? resumed->file : "";
    StandaloneNode node{options_.standalone, data_,    service_.server().url(), options_.seed,
                        service_.rooms(),    services_};
    node.start(std::move(resumed));
    const std::jthread pruning = start_pruning({.spared = spared});
    run(node);
  }

  void run_in_cluster(const std::string& public_url) {
    cluster::NodeOptions settings = options_.node;
    settings.url = node_url(public_url);
    settings.data = options_.data;
    settings.seed = options_.seed;
    cluster::Node node{settings, service_.rooms(), services_};
    service_.rooms().jobs().settle();
    service_.server().watch({"statecast_cluster_nodes",
                             "Nodes that this one knows of, with itself.",
                             [&] { return node.size(); }});
    service_.server().watch({"statecast_cluster_lease_seconds",
                             "For how long this node may serve without word from etcd.", [&] {
                               return std::chrono::duration<double>{node.time_left()}.count();
                             }});
    const std::jthread pruning = start_pruning({.cluster = [&] { return node.recordings(); }});
    run(node);
  }

 private:
  ServiceOptions with_services(ServiceOptions service) {
    service.travel_key = services_.travel_key;
    service.saves = &saves_;
    service.files = &files_;
    return service;
  }

  /// PostgreSQL may come up after the server does, but a file that cannot be opened is a mistake.
  void start_saves(const Game& game) {
    try {
      if (game.saves && !options_.store) saves_.connect();
    } catch (const saves::StoreError& error) {
      throw std::runtime_error{
          fmt::format("{}; saves need a place, so name one with --data or --store", error.what())};
    }
    saves_.start();
  }

  /// Returns a message for the operator, if some saves could not be stored.
  std::string finish_saves() {
    const auto lines = saves_.finish(std::chrono::seconds{limits::last_save_seconds});
    if (lines.empty()) return "";
    std::string place = fmt::format("in \"{}\"", printable(data_.unstored_saves().string()));
    try {
      const File file = open_locked(data_.unstored_saves());
      file.write(file.size(), fmt::format("{}\n", fmt::join(lines, "\n")));
      file.sync();
    } catch (const DiskError&) {
      for (const std::string& line : lines) spdlog::error("not stored: {}", line);
      place = "in the log";
    }
    return fmt::format("the store is down, so {} saves were not stored; they are {}", lines.size(),
                       place);
  }

  void start_webhook(const std::optional<access::Secret>& secret) {
    try {
      if (options_.webhook) {
        services_.webhook.emplace(rooms::WebhookOptions{*options_.webhook, secret}, data_);
      } else if (services_.faults && !rooms::owned_files(data_.waiting_events()).empty()) {
        spdlog::warn("events in {} wait for a server with --webhook",
                     printable(data_.waiting_events().string()));
      }
    } catch (const DiskError& error) {
      if (options_.webhook)
        throw std::runtime_error{fmt::format(
            "{}; the webhook's queue needs a place, so name one with --data", error.what())};
    }
  }

  std::jthread start_pruning(rooms::DataLimit limit) const {
    limit.bytes = services_.data_bytes;
    return options_.data_limit ? rooms::start_pruning(data_, std::move(limit)) : std::jthread{};
  }

  std::string node_url(const std::string& url) {
    if (!url.empty()) {
      // Clients find the routes as links relative to it.
      const bool has_path = !http::parse_url(url).value().path.empty();
      return has_path && !url.ends_with('/') ? url + '/' : url;
    }
    if (!service_.server().listens_everywhere()) return service_.server().url();
    throw std::runtime_error{
        "a node that listens on every address needs --public-url, to send clients to"};
  }

  void apply_reload() {
    std::optional<FileWatcher::PollResult> polled = reloader_ ? reloader_->take() : std::nullopt;
    if (!polled) return;
    rooms::Rooms& rooms = service_.rooms();
    const std::vector<Diagnostic>& errors = polled->diagnostics.errors();
    for (const Diagnostic& error : errors) spdlog::error("not reloaded: {}", to_string(error));
    rooms.show_errors(errors);
    if (!polled->content) {
      if (errors.empty()) spdlog::info("the game's files are as they were");
      return;
    }
    for (const Diagnostic& warning : polled->diagnostics.warnings())
      spdlog::warn("{}", to_string(warning));
    rooms.reload(std::make_shared<const rooms::GameVariants>(
        std::make_shared<const Content>(std::move(*polled->content)),
        rooms.variants().vocabulary()));
  }

  void run(rooms::Cluster& node) {
    std::string saving_failure;
    const auto finish = [&] {
      node.finish_leaving();  // Other servers may take the rooms now, while the last events are
                              // posted.
      saving_failure = finish_saves();
      if (services_.webhook) services_.webhook->finish(last_posts_time);
      hosting_thread_.finish();
    };
    service_.run(node, [this] { apply_reload(); }, finish);
    if (!saving_failure.empty()) throw std::runtime_error{saving_failure};
    const std::string& failure = service_.rooms().recording_failure();
    if (!failure.empty()) throw std::runtime_error{failure};
  }

  void add_metrics(net::Server& server) const {
    const rooms::Disk& disk = services_.disk;
    server.watch({"statecast_recording_waiting_bytes",
                  "Bytes of recordings and events that the disk has yet to take.",
                  [&] { return disk.waiting_bytes.load(); }});
    server.watch({"statecast_recording_failures_total",
                  "Writes to a recording that failed, as on a full disk.",
                  [&] { return disk.failures.load(); }});
    if (!services_.webhook) return;
    const rooms::Webhook& webhook = *services_.webhook;
    server.watch({"statecast_webhook_waiting_events", "Events that the webhook has yet to get.",
                  [&] { return webhook.waiting(); }});
    server.watch({"statecast_webhook_delivered_events_total", "Events that it has taken.",
                  [&] { return webhook.delivered(); }});
    server.watch({"statecast_webhook_dropped_events_total",
                  "Events that it refused, or that were lost.", [&] { return webhook.dropped(); }});
    server.watch({"statecast_webhook_failures_total", "Posts that failed, to be tried again.",
                  [&] { return webhook.failures(); }});
  }

  void add_store_metrics(net::Server& server) const {
    const saves::SaveService::Metrics& store = saves_.metrics();
    server.watch({"statecast_store_up", "0 while the store of saves is failing.",
                  [&] { return store.is_up ? 1 : 0; }});
    server.watch({"statecast_store_waiting_saves", "Saves that the store has yet to take.",
                  [&] { return store.waiting_saves.load(); }});
    server.watch(
        {"statecast_store_lag_seconds", "For how long the oldest of those has waited.", [&] {
           const auto now = net::Clock::now();
           const auto since = std::min(now, store.waiting_since.load());
           return std::chrono::duration<double>{now - since}.count();
         }});
    server.watch({"statecast_store_saves_total", "Saves that it has taken.",
                  [&] { return store.stored_saves.load(); }});
    server.watch({"statecast_store_failures_total", "Calls to it that failed, to be tried again.",
                  [&] { return store.failures.load(); }});
    server.watch({"statecast_store_rollbacks_total",
                  "Times that a running room's players went back to what is stored.",
                  [&] { return store.rollbacks.load(); }});
  }

  const LiveOptions& options_;
  rooms::DataFolder data_;
  saves::SaveService saves_;
  editing::GameFiles files_;
  rooms::HostingThread hosting_thread_;
  rooms::RoomServices services_;
  Service service_;
  std::optional<Reloader> reloader_;
};

}  // namespace

void serve_live(const ServiceOptions& service, const LiveOptions& options,
                const std::shared_ptr<const Content>& game, std::optional<ResumedMain> resumed,
                const Vocabulary& vocabulary) {
  if (game->game->saves && !may_save(options)) throw std::runtime_error{std::string{needs_store}};
  LiveGame live{service, options, game, vocabulary};
  if (!options.is_cluster()) return live.run_standalone(std::move(resumed));
  live.run_in_cluster(service.public_url);
}

void serve_replay(ServiceOptions service, const std::filesystem::path& recording,
                  const std::function<Tick(const Game&)>& start_at, const Vocabulary& vocabulary) {
  const auto open = [&](const auto&...) {
    auto replay = std::make_unique<rooms::ReplayInstance>(recording, vocabulary);
    const admin::RecordingPlayback& playback = replay->playback();
    if (!playback.problem().empty())
      spdlog::warn("{}; what comes before that is played", playback.problem());
    if (playback.is_cut_short())
      spdlog::warn("the recording is cut short on tick {}", playback.last().number);
    if (start_at) replay->pause_at(start_at(replay->world().game()));
    return replay;
  };
  auto first = open();
  service.rooms.max_rooms = 1;
  service.is_replay = true;
  Service running{std::move(service), std::make_shared<const Content>(first->playback().content()),
                  vocabulary};
  running.rooms().add(RoomSpec::draw(std::string{access::main_room}), std::move(first));
  rooms::SingleNode single_node{running.rooms(), open};
  running.run(single_node);
}

}  // namespace statecast::host
