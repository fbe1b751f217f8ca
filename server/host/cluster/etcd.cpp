#include "host/cluster/etcd.h"

#include <fmt/format.h>

#include <charconv>

#include "core/text.h"
#include "net/auth/encoding.h"

namespace statecast::cluster {
namespace {

using access::to_base64;
using namespace std::chrono_literals;

/// Short, so that a lease has time to try another member.
constexpr auto renewal_time = 700ms;
constexpr auto call_time = 2s;
constexpr auto watch_time = 60s;

const Json& part_of(const Json& json, const char* key) {
  static const Json absent;
  const auto found = json.find(key);
  return found == json.end() ? absent : *found;
}

/// The gateway writes numbers as text, and leaves out a zero.
std::int64_t number_at(const Json& json, const char* key) {
  std::int64_t number = 0;
  if (const auto* text = part_of(json, key).get_ptr<const std::string*>())
    std::from_chars(text->data(), text->data() + text->size(), number);
  return number;
}

std::string bytes_at(const Json& json, const char* key) {
  const auto* text = part_of(json, key).get_ptr<const std::string*>();
  return text == nullptr ? "" : access::from_base64(*text).value_or("");
}

Entry entry_of(const Json& json) {
  return {bytes_at(json, "key"), bytes_at(json, "value"), number_at(json, "create_revision"),
          number_at(json, "lease"), number_at(json, "mod_revision")};
}

Json range_of(std::string prefix) {
  Json range{{"key", to_base64(prefix)}};
  ++prefix.back();
  range["range_end"] = to_base64(prefix);
  return range;
}

std::string_view remedy_for(std::string_view answer) {
  constexpr auto remedies = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"database space exceeded",
       "; it is full, so run etcdctl's `compact`, `defrag` and `alarm disarm`, and start it with "
       "--auto-compaction-retention=1h"},
      {"404 page not found", "; its HTTP gateway is off, so start it with --enable-grpc-gateway"},
      {"user name is empty",
       "; its users and passwords are not supported, so use --cluster-cert with `etcdctl auth "
       "disable`"},
      {"no leader", "; most of its members must be running, and in reach of each other"},
  });
  const auto found = std::ranges::find_if(remedies, [&](const auto& known) {
    return answer.find(known.first) != std::string_view::npos;
  });
  return found == remedies.end() ? "" : found->second;
}

/// Parses a response, or one message of a stream.
Json read_answer(std::string_view text) {
  Json json = Json::parse(text, nullptr, false);
  if (json.contains("result")) json = Json(json["result"]);
  if (json.contains("header")) return json;
  constexpr std::size_t quoted_bytes = 200;
  const auto* message = part_of(json, "message").get_ptr<const std::string*>();
  const std::string_view said = message != nullptr ? *message : text.substr(0, text.find('\n'));
  throw EtcdRefusal{fmt::format("etcd answered \"{}\"{}", printable(said.substr(0, quoted_bytes)),
                                remedy_for(text))};
}

Etcd::Grant grant_of(const Json& json) {
  return {number_at(json, "ID"), std::chrono::seconds{number_at(json, "TTL")}};
}

}  // namespace

Transaction& Transaction::if_created(const std::string& key, Revision revision) {
  json_["compare"].push_back(
      {{"key", to_base64(key)}, {"target", "CREATE"}, {"create_revision", revision}});
  return *this;
}

Transaction& Transaction::if_exists(const std::string& key) {
  if_created(key, 0).json_["compare"].back()["result"] = "GREATER";
  return *this;
}

Transaction& Transaction::put(const std::string& key, const std::string& value, LeaseId lease) {
  json_["success"].push_back(
      {{"request_put", {{"key", to_base64(key)}, {"value", to_base64(value)}, {"lease", lease}}}});
  return *this;
}

Transaction& Transaction::erase(const std::string& key) {
  json_["success"].push_back({{"request_delete_range", {{"key", to_base64(key)}}}});
  return *this;
}

Transaction& Transaction::nest(const Transaction& inner) {
  json_["success"].push_back({{"request_txn", inner.json_}});
  return *this;
}

Transaction& Transaction::get(const std::string& key) {
  for (const char* branch : {"success", "failure"})
    json_[branch].push_back({{"request_range", {{"key", to_base64(key)}}}});
  return *this;
}

Etcd::Grant Etcd::grant(std::chrono::seconds time) {
  return grant_of(call("lease/grant", {{"TTL", time.count()}}, call_time));
}

Etcd::Grant Etcd::renew(LeaseId lease) {
  return grant_of(call("lease/keepalive", {{"ID", lease}}, renewal_time));
}

void Etcd::revoke(LeaseId lease) { call("lease/revoke", {{"ID", lease}}, call_time); }

Etcd::Result Etcd::commit(const Transaction& transaction) {
  const Json answer = call("kv/txn", transaction.json_, call_time);
  Result result{part_of(answer, "succeeded") == true, number_at(answer["header"], "revision")};
  for (const Json& response : part_of(answer, "responses")) {
    for (const Json& each : part_of(part_of(response, "response_range"), "kvs"))
      result.entries.push_back(entry_of(each));
  }
  return result;
}

Etcd::Result Etcd::list(const std::string& prefix) {
  const Json answer = call("kv/range", range_of(prefix), call_time);
  Result result{true, number_at(answer["header"], "revision")};
  for (const Json& each : part_of(answer, "kvs")) result.entries.push_back(entry_of(each));
  return result;
}

void Etcd::watch(const std::string& prefix, Revision after,
                 const std::function<void(std::vector<Entry>)>& on_changes,
                 const std::stop_token& stop) {
  Json request = range_of(prefix);
  request["start_revision"] = after + 1;
  std::string unread;
  const auto take = [&](std::string_view bytes) {
    unread += bytes;
    for (std::size_t end = 0; (end = unread.find('\n')) != std::string::npos;
         unread.erase(0, end + 1)) {
      const Json message = read_answer(std::string_view{unread}.substr(0, end));
      if (message.contains("canceled")) throw EtcdError{"it has cancelled the watch"};
      std::vector<Entry> changes;
      for (const Json& event : part_of(message, "events")) {
        changes.push_back(entry_of(part_of(event, "kv")));
        if (part_of(event, "type") == "DELETE") changes.back().value.reset();
      }
      on_changes(std::move(changes));
    }
  };
  const std::size_t turn = turn_;
  const auto end = std::chrono::steady_clock::now() + watch_time;
  const auto is_over = [&] {
    return stop.stop_requested() || turn_ != turn || std::chrono::steady_clock::now() > end;
  };
  try {
    http::PostClient{options_.tls}.send({.url = url_of(turn, "watch"),
                                         .json = text_of({{"create_request", request}}),
                                         .on_data = take,
                                         .is_cancelled = is_over});
  } catch (const http::PostError& error) {
    if (!is_over()) throw EtcdError{error.what()};
  }
}

Json Etcd::call(const std::string& route, const Json& request, std::chrono::milliseconds timeout) {
  std::unique_lock lock{mutex_};
  if (idle_.empty()) idle_.push_back(std::make_unique<http::PostClient>(options_.tls));
  std::unique_ptr<http::PostClient> poster = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();

  std::string refusal;
  std::string failure;
  for (std::size_t tried = 0; tried < options_.urls.size(); ++tried) {
    std::size_t turn = turn_;
    try {
      Json answer = read_answer(
          poster->send({.url = url_of(turn, route), .json = text_of(request), .timeout = timeout})
              .body);
      lock.lock();
      idle_.push_back(std::move(poster));
      return answer;
    } catch (const EtcdRefusal& error) {
      refusal = error.what();
    } catch (const std::runtime_error& error) {
      failure = error.what();
    }
    turn_.compare_exchange_strong(turn, turn + 1);
  }
  if (!refusal.empty()) throw EtcdRefusal{refusal};
  throw EtcdError{"etcd is out of reach: " + failure};
}

std::string Etcd::url_of(std::size_t turn, const std::string& route) const {
  const std::string& url = options_.urls[turn % options_.urls.size()];
  return fmt::format("{}{}v3/{}", url, url.ends_with('/') ? "" : "/", route);
}

}  // namespace statecast::cluster
