// An epoch: the part of a session's state that lasts for one unbroken timeline of one game version.
#pragma once

#include "input_pacer.h"
#include "prediction/predictor.h"
#include "prediction/script_reader.h"
#include "replica.h"
#include "server_clock.h"

namespace statecast::client {

/// An `edition` on the wire. A session keeps every version, since callbacks borrow its names.
struct GameVersion {
  GameVersion(const wire::Manifest& manifest, const Options& options)
      : id(manifest.edition()),
        definitions(read_manifest(manifest)),
        script(options.predict ? read_script(manifest) : nullptr) {}

  std::uint64_t id;
  Definitions definitions;
  std::unique_ptr<const Game> script;  ///< Null unless it can predict.
};

/// Its members refer to one another, so it cannot be moved.
struct Epoch {
  Epoch(const GameVersion& game_version, const wire::Frame& first, const Options& options,
        Seconds round_trip, Seconds now)
      : id(first.epoch()),
        start{first.tick()},
        version(game_version),
        replica(game_version.definitions),
        clock(game(), options.interpolation_delay, start, now),
        input(game_version.definitions.controls, game().tick_rate, options.input_on_every_tick) {
    if (game_version.script) predictor.emplace(*game_version.script, game(), replica, round_trip);
  }
  Epoch(const Epoch&) = delete;
  Epoch& operator=(const Epoch&) = delete;

  const GameInfo& game() const { return version.definitions.game; }

  /// Throws FrameError.
  void apply(const wire::Frame& frame, Seconds now) {
    notifications.add(replica.apply(frame));
    clock.observe(Tick{frame.tick()}, frame.paused(), frame.speed(), now);
    if (predictor) predictor->observe(frame, now);
  }

  std::uint32_t id;
  Tick start;
  const GameVersion& version;
  Replica replica;
  NotificationQueue notifications;
  ServerClock clock;
  InputPacer input;
  std::optional<Predictor> predictor;
};

}  // namespace statecast::client
