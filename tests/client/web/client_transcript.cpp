// client_transcript GAME TICKS plain|predict [KEY=VALUE...]
//
// Joins the C++ client to a real room, late and over an uneven link. For each frame that it might
// draw, prints a line of JSON with all that the client was given and all that it said, in the
// TypeScript client's terms.
#include <spdlog/spdlog.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "content/load.h"
#include "room/live_room.h"
#include "statecast/session.h"
#include "support/room_endpoint.h"

namespace statecast {
namespace {

using Json = nlohmann::json;

constexpr Ticks joining_tick = 47;

Json describe(const client::Vector& v) { return {{"x", v.x}, {"y", v.y}, {"z", v.z}}; }

/// A map is an array of pairs.
struct DescribeValue {
  Json operator()(const auto& plain) const { return plain; }
  Json operator()(const client::Vector& vector) const { return describe(vector); }
  Json operator()(const client::Record& record) const {
    Json json = Json::object();
    for (const auto& [name, value] : record) json[name] = std::visit(*this, value);
    return json;
  }
  Json operator()(const client::List& list) const {
    Json json = Json::array();
    for (const client::Value& item : list) json.push_back(std::visit(*this, item));
    return json;
  }
  Json operator()(const client::Map& map) const {
    Json json = Json::array();
    for (const auto& [key, value] : map)
      json.push_back(Json::array({std::visit(*this, key), std::visit(*this, value)}));
    return json;
  }
};

Json describe(const client::Values& values) {
  Json json = Json::object();
  for (const auto& [name, value] : values) {
    json[name] = std::visit(DescribeValue{}, value);
  }
  return json;
}

Json describe(std::span<const client::ActiveState> states) {
  Json json = Json::array();
  for (const auto& [name, entered] : states) json.push_back({{"name", name}, {"entered", entered}});
  return json;
}

Json describe(const client::LayerSample& layer) {
  Json json{{"name", layer.name},         {"state", layer.state},  {"path", layer.path},
            {"entered", layer.entered},   {"fade", layer.fade},    {"weight", layer.weight},
            {"additive", layer.additive}, {"clips", Json::array()}};
  for (const client::ClipSample& clip : layer.clips) {
    json["clips"].push_back({{"name", clip.name},
                             {"animation", clip.animation},
                             {"time", clip.time},
                             {"length", clip.length},
                             {"weight", clip.weight},
                             {"rootMotion", clip.root_motion},
                             {"mirrored", clip.mirrored}});
    if (clip.frame >= 0) json["clips"].back()["frame"] = clip.frame;
  }
  if (const client::LayerMask* mask = layer.mask) {
    json["mask"] = {{"parts", mask->parts}, {"bones", mask->bones}, {"except", mask->except}};
  }
  return json;
}

Json describe(const client::Sample& sample) {
  client::Values variables;
  for (std::size_t i = 0; const client::VariableInfo& variable : sample.variables()) {
    if (const auto value = sample.get(i++)) variables[variable.name] = *value;
  }
  Json json{{"kind", sample.kind()},
            {"owner", sample.owner()},
            {"position", describe(sample.position())},
            {"yaw", sample.yaw()},
            {"states", describe(sample.states())},
            {"leaves", describe(sample.leaves())},
            {"blocks", sample.blocks()},
            {"layers", Json::array()},
            {"variables", describe(variables)}};
  for (const client::LayerSample& layer : sample.layers())
    json["layers"].push_back(describe(layer));
  return json;
}

class TranscriptLink final : public Link {
 public:
  explicit TranscriptLink(bool predict)
      : session_{callbacks(), {.predict = predict, .resume = false}} {}

  bool send(const MessageView& message) override {
    on_the_way_.push_back(message.copy());
    return true;
  }
  void close(std::span<const std::uint8_t> last_message, CloseReason /*reason*/,
             std::string_view /*text*/) override {
    send({last_message});
  }

  Json draw_frame(Endpoint& endpoint, client::Seconds now) {
    Json received = Json::array();
    for (; !on_the_way_.empty() && random_.between(0, 2) != 0; on_the_way_.pop_front()) {
      session_.receive(on_the_way_.front(), now);
      received.push_back(on_the_way_.front());
    }
    session_.update(now);
    const Json controls = random_.between(0, 20) == 0 ? work_controls() : Json::array();
    Json sent = Json::array();
    for (auto bytes = session_.poll_message(now); !bytes.empty();
         bytes = session_.poll_message(now)) {
      endpoint.receive(*this, bytes);
      sent.push_back(std::vector(bytes.begin(), bytes.end()));
    }

    Json samples = Json::array();
    for (const client::Entity entity : session_.entities()) {
      samples.push_back({entity, describe(session_.sample(entity, session_.time()).value())});
    }
    client::Sample player;
    return {{"now", now.count()},
            {"received", received},
            {"controls", controls},
            {"sent", sent},
            {"time", session_.time()},
            {"calls", std::exchange(calls_, Json::array())},
            {"samples", samples},
            {"player", session_.sample_player(player) ? describe(player) : Json{}},
            {"hash", session_.statistics().prediction_hash}};
  }

 private:
  /// Gives each control's name, and the two numbers that it was set from.
  Json work_controls() {
    Json worked = Json::array();
    if (session_.game() == nullptr) return worked;
    const auto tilt = [&] { return static_cast<double>(random_.between(-10, 10)) / 10; };
    for (const client::ControlInfo& control : session_.game()->controls) {
      const double x = tilt();
      const double z = tilt();
      session_.set_button(control.name, x > 0);
      session_.set_axis(control.name, x);
      session_.set_angle(control.name, 180 * x);
      session_.set_stick(control.name, x, z);
      worked.push_back({control.name, x, z});
    }
    return worked;
  }

  void note(const char* callback, const auto& change, Json more = Json::object()) {
    more.update({{"entity", change.entity}, {"kind", change.kind}, {"tick", change.tick}});
    calls_.push_back({callback, more});
  }

  client::Callbacks callbacks() {
    return {
        .on_enter = [this](const client::ViewChange& c) { note("onEnter", c); },
        .on_state =
            [this](const client::StateChange& c) {
              note("onState", c, {{"state", c.state}, {"leaf", c.leaf}});
            },
        .on_animator =
            [this](const client::AnimatorChange& c) {
              note("onAnimator", c, {{"layer", c.layer}, {"state", c.state}});
            },
        .on_change =
            [this](const client::VariableChange& c) { note("onChange", c, {{"name", c.name}}); },
        .on_event =
            [this](const client::Event& c) {
              note("onEvent", c, {{"name", c.name}, {"values", describe(c.values)}});
            },
        .on_clip_event =
            [this](const client::ClipEvent& c) {
              note("onClipEvent", c,
                   {{"layer", c.layer}, {"clip", c.clip}, {"name", c.name}, {"weight", c.weight}});
            },
        .on_leave = [this](const client::ViewChange& c) { note("onLeave", c); },
        .on_gap =
            [this](const client::Gap& gap) {
              calls_.push_back({"onGap",
                                {{"from", gap.from},
                                 {"tick", gap.tick},
                                 {"restarted", gap.restarted},
                                 {"reloaded", gap.reloaded},
                                 {"travelled", gap.travelled}}});
            }};
  }

  Random random_{1};
  std::deque<std::vector<std::uint8_t>> on_the_way_;
  Json calls_ = Json::array();
  client::Session session_;
};

int transcribe(std::span<char*> arguments) {
  std::vector<Override> overrides;
  for (const std::string setting : arguments.subspan(3)) {
    const std::size_t equals = setting.find('=');
    overrides.push_back({setting.substr(0, equals), setting.substr(equals + 1)});
  }
  Diagnostics diagnostics;
  const auto content = load_game(arguments[0], overrides, Vocabulary::standard(), diagnostics);
  for (const Diagnostic& error : diagnostics.errors()) fmt::print(stderr, "{}\n", to_string(error));
  if (!content) return 1;

  // Half way through, the game is reloaded as another edition.
  overrides.push_back({"position_tolerance", "0.04"});
  std::shared_ptr<const Game> next =
      load_game(arguments[0], overrides, Vocabulary::standard(), diagnostics).value().game;

  World world{*content->game};
  TranscriptLink witness{std::string_view{arguments[2]} == "predict"};
  LiveRoom room{world};
  test::RoomEndpoint endpoint{room};
  while (world.now().number < joining_tick) endpoint.tick();
  endpoint.connect(witness);
  // Frames are drawn at a rate that has nothing to do with the ticks'.
  const auto tick_rate = static_cast<double>(content->game->settings.tick_rate);
  for (int frame = 0;; ++frame) {
    const double time = joining_tick + frame * 0.613;
    if (time >= std::stod(arguments[1])) break;
    if (next && 2 * time >= std::stod(arguments[1])) room.reload({std::exchange(next, nullptr)});
    while (world.now().number < time) endpoint.tick();
    fmt::print("{}\n", witness.draw_frame(endpoint, client::Seconds{time / tick_rate}).dump());
  }
  return 0;
}

}  // namespace
}  // namespace statecast

int main(int count, char** arguments) try {
  spdlog::set_level(spdlog::level::off);
  return count < 4 ? 2 : statecast::transcribe({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
