// The parts of a session that last for one unbroken timeline of one version of the game.
#pragma once

#include "input_pacer.h"
#include "prediction/predictor.h"
#include "prediction/script_reader.h"
#include "replica.h"
#include "server_clock.h"

namespace statecast::client {

/// One version of the game. A session keeps each, since its callbacks have given out their names.
struct Edition {
  Edition(const wire::Manifest& manifest, const Options& options)
      : id(manifest.edition()),
        definitions(read_manifest(manifest)),
        script(options.predict ? read_script(manifest) : nullptr) {}

  std::uint64_t id;
  Definitions definitions;
  std::unique_ptr<const Game> script;  ///< Null unless it can predict.
};

/// Its parts refer to one another, so it never moves.
struct Epoch {
  Epoch(const Edition& of, const wire::Frame& first, const Options& options, Seconds round_trip,
        Seconds now)
      : id(first.epoch()),
        start{first.tick()},
        edition(of),
        replica(of.definitions),
        clock(game(), options.interpolation_delay, start, now),
        input(of.definitions.controls, game().tick_rate, options.input_on_every_tick) {
    if (of.script) predictor.emplace(*of.script, game(), replica, round_trip);
  }
  Epoch(const Epoch&) = delete;
  Epoch& operator=(const Epoch&) = delete;

  const GameInfo& game() const { return edition.definitions.game; }

  /// Throws FrameError.
  void apply(const wire::Frame& frame, Seconds now) {
    notices.add(replica.apply(frame));
    clock.observe(Tick{frame.tick()}, frame.paused(), frame.speed(), now);
    if (predictor) predictor->observe(frame, now);
  }

  std::uint32_t id;
  Tick start;
  const Edition& edition;
  Replica replica;
  NoticeQueue notices;
  ServerClock clock;
  InputPacer input;
  std::optional<Predictor> predictor;
};

}  // namespace statecast::client
