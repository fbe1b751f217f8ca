// statecast repost
#include <fmt/format.h>

#include "cli/service_flags.h"
#include "host/webhook/undelivered_file.h"

namespace statecast::cli {
namespace {

struct RepostOptions {
  std::string file;
  std::string webhook;
  std::optional<std::string> secret_file;
};

void repost(const RepostOptions& options, const Vocabulary& /*vocabulary*/) {
  rooms::EventPoster poster{options.webhook, find_secret(options.secret_file)};
  const auto [delivered, left] = rooms::repost_undelivered(options.file, poster);
  fmt::print("Delivered: {}. Still in the file: {}.\n", delivered, left);
  if (left > 0) throw Failure{};
}

}  // namespace

void add_repost(CLI::App& app, const Vocabulary& vocabulary) {
  const auto [command, options] = add_command(
      app, "repost", "Post again the events that a webhook refused", repost, vocabulary);
  command.add_option("FILE", options.file, "The data folder's undelivered-events.jsonl")
      ->required();
  add_option(command, "--webhook", "URL", options.webhook, "Where to post them")
      ->envname("STATECAST_WEBHOOK")
      ->check(check_url)
      ->required();
  add_secret_option(command, options.secret_file);
}

}  // namespace statecast::cli
