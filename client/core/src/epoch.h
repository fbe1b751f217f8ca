// An epoch: the part of a session's state that lasts for one unbroken timeline of one game version.
#pragma once

#include "input_pacer.h"
#include "prediction/predictor.h"
#include "program/program_reader.h"
#include "replica.h"
#include "round_trip_probe.h"
#include "server_clock.h"

namespace statecast::client {

/// An `edition` on the wire.
struct GameVersion {
  std::uint64_t id = 0;
  Definitions definitions;
  std::unique_ptr<const PredictedGame> program;  ///< Null unless it can predict.
};

/// Its members refer to one another, so it cannot be moved.
struct Epoch {
  Epoch(std::shared_ptr<const GameVersion> game_version, const wire::Frame& first,
        const Options& options, Validator& validator, Seconds round_trip, Seconds now)
      : id(first.epoch()),
        start{first.tick()},
        version(std::move(game_version)),
        replica(version->definitions, validator),
        clock(game(), options.interpolation_delay, start, now),
        input(version->definitions.controls, game().tick_rate, options.input_on_every_tick),
        probe(round_trip) {
    if (version->program) predictor.emplace(*version->program, game(), replica, round_trip);
  }
  Epoch(const Epoch&) = delete;
  Epoch& operator=(const Epoch&) = delete;

  const GameInfo& game() const { return version->definitions.game; }

  void apply(const wire::Frame& frame, Validator& validator, Seconds now) {
    notifications.add(replica.apply(frame), validator);
    if (!validator.ok()) return;
    clock.observe(replica.complete_tick(), frame.paused(), frame.speed(), now);
    probe.observe(frame, game(), now);
    if (predictor) predictor->observe(frame, validator, now);
  }

  std::uint32_t id;
  Tick start;
  std::shared_ptr<const GameVersion> version;
  Replica replica;
  NotificationQueue notifications;
  ServerClock clock;
  InputPacer input;
  RoundTripProbe probe;
  std::optional<Predictor> predictor;
};

}  // namespace statecast::client
