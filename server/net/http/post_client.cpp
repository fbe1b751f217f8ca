#include "net/http/post_client.h"

#include <curl/curl.h>

#include <array>

namespace statecast::http {
namespace {

constexpr int poll_milliseconds = 50;
constexpr long connect_milliseconds = 3000;
constexpr std::size_t answer_bytes = 64 << 20;

template <typename Handle, auto Free>
using Owned = std::unique_ptr<Handle, decltype([](Handle* handle) { Free(handle); })>;

/// Receives the response's body. No exception may pass through libcurl.
struct Sink {
  const PostRequest& post;
  std::string body;
  std::exception_ptr error;

  static std::size_t take(const char* data, std::size_t /*one*/, std::size_t size, void* self) {
    Sink& sink = *static_cast<Sink*>(self);
    try {
      if (sink.body.size() > answer_bytes) throw PostError{"the answer is too large"};
      sink.post.on_data ? sink.post.on_data({data, size}) : void(sink.body.append(data, size));
      return size;
    } catch (...) {
      sink.error = std::current_exception();
      return 0;
    }
  }
};

}  // namespace

std::optional<Url> parse_url(const std::string& text) {
  const Owned<CURLU, curl_url_cleanup> url{curl_url()};
  if (!(text.starts_with("http://") || text.starts_with("https://")) ||
      curl_url_set(url.get(), CURLUPART_URL, text.c_str(), 0) != CURLUE_OK)
    return std::nullopt;
  const auto part = [&](CURLUPart which) {
    char* value = nullptr;
    if (curl_url_get(url.get(), which, &value, 0) != CURLUE_OK) throw std::bad_alloc{};
    return std::string{Owned<char, curl_free>{value}.get()};
  };
  Url parts{part(CURLUPART_HOST), part(CURLUPART_PATH)};
  if (parts.path.ends_with('/')) parts.path.pop_back();
  return parts;
}

struct PostClient::Handles {
  /// The multi interface, since the easy one looks for a cancellation only once a second.
  CURLcode perform(const PostRequest& post) const {
    curl_multi_add_handle(multi.get(), easy.get());
    int running = 1;
    while (curl_multi_perform(multi.get(), &running) == CURLM_OK && running > 0 &&
           !(post.is_cancelled && post.is_cancelled()))
      curl_multi_poll(multi.get(), nullptr, 0, poll_milliseconds, nullptr);
    const CURLMsg* ending = curl_multi_info_read(multi.get(), &running);
    const CURLcode result = ending != nullptr ? ending->data.result : CURLE_ABORTED_BY_CALLBACK;
    curl_multi_remove_handle(multi.get(), easy.get());
    return result;
  }

  std::array<char, CURL_ERROR_SIZE> error{};
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi{curl_multi_init(), curl_multi_cleanup};
  std::unique_ptr<CURL, void (*)(CURL*)> easy{curl_easy_init(), curl_easy_cleanup};
};

PostClient::PostClient(const TlsFiles& tls) {
  static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (started != CURLE_OK) throw PostError{curl_easy_strerror(started)};
  handles_ = std::make_unique<Handles>();
  CURL* easy = handles_->easy.get();
  curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(easy, CURLOPT_PROXY, "");
  curl_easy_setopt(easy, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, connect_milliseconds);
  curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, handles_->error.data());
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, &Sink::take);
  if (!tls.authorities.empty()) curl_easy_setopt(easy, CURLOPT_CAINFO, tls.authorities.c_str());
  if (!tls.certificate.empty()) curl_easy_setopt(easy, CURLOPT_SSLCERT, tls.certificate.c_str());
  if (!tls.key.empty()) curl_easy_setopt(easy, CURLOPT_SSLKEY, tls.key.c_str());
}

PostClient::~PostClient() = default;

PostClient::Answer PostClient::send(const PostRequest& post) {
  const Owned<curl_slist, curl_slist_free_all> headers{
      curl_slist_append(nullptr, "Content-Type: application/json")};
  curl_slist_append(headers.get(), "Expect:");
  for (const std::string& header : post.headers) curl_slist_append(headers.get(), header.c_str());

  Sink sink{post};
  CURL* easy = handles_->easy.get();
  curl_easy_setopt(easy, CURLOPT_URL, post.url.c_str());
  curl_easy_setopt(easy, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(easy, CURLOPT_POSTFIELDS, post.json.c_str());
  curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, static_cast<long>(post.timeout.count()));
  curl_easy_setopt(easy, CURLOPT_WRITEDATA, &sink);
  const CURLcode result = handles_->perform(post);
  if (sink.error) std::rethrow_exception(sink.error);
  if (result != CURLE_OK)
    throw PostError{handles_->error[0] != 0 ? handles_->error.data() : curl_easy_strerror(result)};
  Answer answer{.body = std::move(sink.body)};
  curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &answer.status);
  return answer;
}

}  // namespace statecast::http
