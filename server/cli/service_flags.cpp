#include "cli/service_flags.h"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include "cli/secret_file.h"
#include "net/http/post_client.h"

namespace statecast::cli {
namespace {

access::Secret to_secret(std::string bytes) {
  if (bytes.size() > limits::secret_bytes)
    throw Failure{fmt::format("a secret may have at most {} bytes", limits::secret_bytes)};
  return access::Secret{bytes.erase(bytes.find_last_not_of("\r\n") + 1)};
}

void add_access_options(CLI::App& command, ServiceFlags& flags) {
  host::ServiceOptions& options = flags.options;
  CLI::Option* secret = add_secret_option(command, flags.secret_file);
  command
      .add_flag("--allow-anyone", options.allow_anyone,
                "Let other machines, and pages of any site, join with no token")
      ->excludes(secret);
  const auto add_pem = [&](const char* name, std::string& file, const char* help) {
    const auto check = [](const std::string& text) { return text.empty() ? "names no file" : ""; };
    return add_option(command, name, "FILE", file, help)->check(check);
  };
  CLI::Option* certificate = add_pem("--cert", options.server.certificate,
                                     "Serve HTTPS and WSS with this PEM certificate and its chain");
  certificate->needs(add_pem("--key", options.server.key, "Its PEM key")->needs(certificate));
  command
      .add_option("--max-per-address", options.server.max_per_address,
                  "TCP connections that one address may have open, unless it is loopback")
      ->transform(decimal(1, limits::connections))
      ->capture_default_str();
  add_option(command, "--trusted-proxy", "CIDR", options.server.trusted_proxies,
             "Take a client's address from the forwarding headers of this address or block")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_network_options(CLI::App& command, net::ServerOptions& options) {
  add_option(command, "--public-address", "HOST[:PORT]", options.public_addresses,
             "Where UDP clients reach the server, if not at --host and --port")
      ->allow_extra_args(false);
  const auto add_delay = [&](const char* name, std::chrono::milliseconds& delay, const char* help) {
    command
        .add_option_function<int>(
            name, [&delay](int number) { delay = std::chrono::milliseconds{number}; }, help)
        ->transform(decimal(0, limits::imitated_milliseconds))
        ->type_name("MS");
  };
  udp::Conditions& conditions = options.conditions;
  add_delay("--latency", conditions.latency, "Add this to every client's round trip");
  add_delay("--jitter", conditions.jitter, "Add up to this much more, at random");
  const auto set_loss = [&conditions](double percent) {
    conditions.loss = percent / 100;
    if (percent >= 0 && percent < 100) return;
    throw CLI::ValidationError{"--loss", "must be at least 0, and below 100"};
  };
  command.add_option_function<double>("--loss", set_loss, "Lose this share of packets, each way")
      ->type_name("PERCENT");
}

/// Standard output that is not a terminal may be kept in a log, so the token goes in a file
/// instead.
void print_admin_link(const std::string& page, const std::optional<std::string>& random_token,
                      std::optional<SecretFile>& file) {
  const std::string link = fmt::format("{}{}#token={}", page, page.ends_with('/') ? "" : "/",
                                       random_token.value_or("YOUR_TOKEN"));
  if (!random_token || isatty(STDOUT_FILENO) == 1) return fmt::print("Inspect it on {}\n", link);
  try {
    file.emplace("statecast-admin-link-", link + "\n");
    fmt::print("Inspect it with the link in {}\n", printable(file->path().string()));
  } catch (const std::system_error& error) {
    spdlog::warn(
        "cannot write the admin link: {}; set TMPDIR to a folder that can be written, or "
        "choose a token with STATECAST_ADMIN_TOKEN",
        printable(error.what()));
  }
}

}  // namespace

std::string check_url(const std::string& text) {
  return http::parse_url(text) ? "" : "must be a URL that starts with http:// or https://";
}

CLI::Option* add_secret_option(CLI::App& command, std::optional<std::string>& file) {
  return command
      .add_option_function<std::string>(
          "--secret-file", [&file](const std::string& path) { file = path; },
          "Holds the secret that signs players' tokens; or set STATECAST_SECRET")
      ->type_name("FILE");
}

std::optional<access::Secret> find_secret(const std::optional<std::string>& file) {
  // Errors leave the path out, in case the secret itself was given by mistake.
  if (file) return to_secret(read_file(*file, limits::secret_bytes, "the --secret-file"));
  if (const char* secret = std::getenv("STATECAST_SECRET")) return to_secret(secret);
  return std::nullopt;
}

void add_service_flags(CLI::App& command, ServiceFlags& flags) {
  host::ServiceOptions& options = flags.options;
  command.add_option("--host", options.server.host, "The address to listen on")
      ->capture_default_str();
  command.add_option("--port", options.server.port, "0 picks a free one")
      ->transform(decimal(0, UINT16_MAX))
      ->capture_default_str();
  add_option(command, "--admin-token", "TOKEN", options.admin_token,
             "For the workbench and the admin's routes; a random one unless given")
      ->envname("STATECAST_ADMIN_TOKEN");
  add_access_options(command, flags);
  add_network_options(command, options.server);
}

host::ServiceOptions ServiceFlags::to_options(const char* verb) const {
  host::ServiceOptions complete = options;
  complete.secret = find_secret(secret_file);
  if (complete.secret && options.allow_anyone)
    throw Failure{"--allow-anyone does not go with a secret; unset STATECAST_SECRET"};
  stop_blocking_on_log();
  complete.gauges.push_back({"statecast_log_dropped_lines_total",
                             "Lines of the log that standard error did not take.",
                             dropped_log_lines});
  complete.on_ready = [this, verb, file = std::make_shared<std::optional<SecretFile>>()](
                          const Game& game, const std::string& url, const std::string& token) {
    fmt::print("{} {} on {}\n", verb, printable(game.name), url);
    print_admin_link(options.public_url.empty() ? url : options.public_url,
                     options.admin_token ? std::nullopt : std::optional{token}, *file);
    std::fflush(stdout);
  };
  return complete;
}

}  // namespace statecast::cli
