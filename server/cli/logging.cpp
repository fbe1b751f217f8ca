// The log's formats and flags.
#include <fmt/chrono.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/spdlog.h>

#include "cli/command.h"
#include "cli/log_sink.h"
#include "host/rooms/log_scope.h"

namespace statecast::cli {
namespace {

bool is_json = false;
std::shared_ptr<LogSink> sink;

class RoomFlag final : public spdlog::custom_flag_formatter {
  void format(const spdlog::details::log_msg& /*line*/, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    const std::string_view room = rooms::LogScope::room();
    if (!room.empty()) fmt::format_to(std::back_inserter(out), "[{}] ", room);
  }
  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<RoomFlag>();
  }
};

class JsonFormatter final : public spdlog::formatter {
  void format(const spdlog::details::log_msg& line, spdlog::memory_buf_t& out) override {
    const auto time = std::chrono::floor<std::chrono::milliseconds>(line.time);
    const spdlog::string_view_t level = spdlog::level::to_string_view(line.level);
    Json json{{"time", fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(line.time),
                                   time.time_since_epoch().count() % 1000)},
              {"level", std::string(level.begin(), level.end())}};
    if (!rooms::LogScope::room().empty()) json["room"] = rooms::LogScope::room();
    json["message"] = std::string(line.payload.begin(), line.payload.end());
    out.append(text_of(json) + "\n");
  }
  std::unique_ptr<formatter> clone() const override { return std::make_unique<JsonFormatter>(); }
};

}  // namespace

void start_logging() {
  sink = std::make_shared<LogSink>();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("", sink));
  auto text = std::make_unique<spdlog::pattern_formatter>();
  text->add_flag<RoomFlag>('*').set_pattern("[%Y-%m-%d %T.%e] [%^%l%$] %*%v");
  spdlog::set_formatter(std::move(text));
}

void stop_blocking_on_log() { sink->stop_blocking(); }

std::uint64_t dropped_log_lines() { return sink->dropped(); }

void flush_log() { sink->flush(); }

void add_log_options(CLI::App& command) {
  const auto set_format = [](const std::string& format) {
    is_json = format == "json";
    if (is_json) spdlog::set_formatter(std::make_unique<JsonFormatter>());
  };
  command.add_option_function<std::string>("--log-format", set_format, "text unless given")
      ->check(CLI::IsMember({"text", "json"}));
  const auto set_level = [](const std::string& level) {
    spdlog::set_level(spdlog::level::from_str(level));
  };
  command.add_option_function<std::string>("--log-level", set_level, "info unless given")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}))
      ->envname("STATECAST_LOG_LEVEL");
}

void print_error(std::string_view text, bool is_error) {
  if (!is_json) return sink->write_plain(std::string{text});
  spdlog::log(is_error ? spdlog::level::err : spdlog::level::warn, "{}", text);
}

}  // namespace statecast::cli
