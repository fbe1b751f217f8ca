#include "host/serve.h"

#include <spdlog/spdlog.h>

#include <csignal>

#include "host/reloader.h"
#include "host/rooms/replay_instance.h"
#include "world/migration.h"

namespace statecast::host {
namespace {

using rooms::InitialWorld;
using rooms::RoomSpec;

constexpr std::chrono::seconds last_posts_time{5};

FileWatcher watcher_of(const Content& running, const std::string& path,
                       const Vocabulary& vocabulary) {
  return {running, [&vocabulary, path, overrides = running.sources.overrides,
                    first = running.game](Diagnostics& diagnostics) {
            auto content = load_game(path, overrides, vocabulary, diagnostics);
            if (!content) return content;
            const std::string obstacle = obstacle_to_reload(*first, *content->game);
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
        services_{.hosting = options.hosting,
                  .file_bytes = options.record_limit,
                  .files_kept = options.record_keep,
                  .traced = options.traced},
        service_(service, game, vocabulary) {
    std::signal(SIGXFSZ, SIG_IGN);  // Treat a file size limit as a full disk.
    if (options.webhook)
      services_.webhook.emplace(rooms::WebhookOptions{*options.webhook, service.secret});
    add_metrics(service_.server());
    if (options.watch) reloader_.emplace(watcher_of(*game, *options.game, vocabulary));
  }

  void run_single_node(std::optional<InitialWorld> resumed) {
    const RoomSpec main = RoomSpec::draw(std::string{access::main_room});
    const auto& game = service_.rooms().variants().base();
    auto first = std::make_unique<rooms::LiveInstance>(
        main, resumed ? std::move(*resumed) : rooms::new_world(game, world_options(main)),
        first_files(*game->game), services_);
    first->reload(game);
    service_.rooms().add(main, std::move(first));

    rooms::SingleNode single_node{service_.rooms(), std::bind_front(&LiveGame::open, this)};
    service_.run(single_node, [this] { apply_reload(); });
    finish();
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
    service_.run(node, [this] { apply_reload(); });
    node.await_successors();
    finish();
  }

 private:
  WorldOptions world_options(const RoomSpec& spec) const {
    WorldOptions world = services_.world_options(spec);
    if (spec.name == access::main_room) world.seed = options_.seed.value_or(spec.seed);
    return world;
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

  std::unique_ptr<RecordingFiles> first_files(const Game& game) const {
    if (options_.record) return std::make_unique<RecordingFiles>(*options_.record);
    try {
      return files_for(access::main_room, game);
    } catch (const RecordingError& error) {
      throw std::runtime_error{
          fmt::format("{}; name a place with --data, or pass --no-record", error.what())};
    }
  }

  std::unique_ptr<RecordingFiles> files_for(std::string_view room, const Game& game) const {
    if (options_.no_record) return nullptr;
    const std::filesystem::path data = options_.data;
    return room == access::main_room ? std::make_unique<RecordingFiles>(data, game.name)
                                     : std::make_unique<RecordingFiles>(data / "rooms", room);
  }

  std::unique_ptr<rooms::RoomInstance> open(const RoomSpec& spec,
                                            const rooms::GameVariants& variants) {
    InitialWorld initial = rooms::new_world(variants.with(spec.parameters), world_options(spec));
    auto files = files_for(spec.name, initial.world.game());
    return std::make_unique<rooms::LiveInstance>(spec, std::move(initial), std::move(files),
                                                 services_);
  }

  void apply_reload() {
    std::optional<FileWatcher::PollResult> polled = reloader_ ? reloader_->take() : std::nullopt;
    if (!polled) return;
    rooms::Rooms& rooms = service_.rooms();
    const std::vector<Diagnostic>& errors = polled->diagnostics.errors();
    for (const Diagnostic& error : errors) spdlog::error("not reloaded: {}", to_string(error));
    for (const auto& [name, slot] : rooms.slots()) {
      if (slot.instance) slot.instance->inspector().show_errors(errors);
    }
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

  void finish() {
    if (services_.webhook) services_.webhook->finish(last_posts_time);
    const std::string& failure = service_.rooms().recording_failure();
    if (!failure.empty()) throw std::runtime_error{failure};
  }

  void add_metrics(net::Server& server) const {
    const BackgroundWriter& writer = services_.writer;
    server.watch({"statecast_recording_waiting_bytes",
                  "Bytes of recordings that the disk has yet to take.",
                  [&] { return writer.waiting_bytes(); }});
    server.watch({"statecast_recording_failures_total",
                  "Writes to a recording that failed, as on a full disk.",
                  [&] { return writer.failures(); }});
    if (!services_.webhook) return;
    const rooms::Webhook& webhook = *services_.webhook;
    server.watch({"statecast_webhook_waiting_events", "Events that the webhook has yet to get.",
                  [&] { return webhook.waiting(); }});
    server.watch({"statecast_webhook_delivered_events_total", "Events that it has taken.",
                  [&] { return webhook.delivered(); }});
    server.watch({"statecast_webhook_dropped_events_total", "Events that were logged instead.",
                  [&] { return webhook.dropped(); }});
    server.watch({"statecast_webhook_failures_total", "Posts that failed, to be tried again.",
                  [&] { return webhook.failures(); }});
  }

  const LiveOptions& options_;
  rooms::RoomServices services_;
  Service service_;
  std::optional<Reloader> reloader_;
};

}  // namespace

void serve_live(const ServiceOptions& service, const LiveOptions& options,
                const std::shared_ptr<const Content>& game, std::optional<InitialWorld> resumed,
                const Vocabulary& vocabulary) {
  LiveGame live{service, options, game, vocabulary};
  if (options.node.etcd.urls.empty()) return live.run_single_node(std::move(resumed));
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
    if (start_at) {
      replay->room().clock().pause();
      replay->inspector().seek(std::max(start_at(replay->world().game()), playback.first()));
    }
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
