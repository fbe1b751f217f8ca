// Joins a server, prints the kind of its own player, and leaves.
#include <statecast/client.h>

#include <iostream>
#include <thread>

#if __has_include("core/fixed.h") || __has_include("wire/codec.h")
#error Statecast has put its own folders on the include path.
#endif

extern "C" int join(const char* url) {
  statecast::client::Client client(url, {});
  statecast::client::Sample sample;
  while (client.closure() == nullptr) {
    client.update();
    if (client.game() != nullptr && client.sample(client.game()->player, client.time(), sample)) {
      std::cout << "joined as a " << sample.kind() << '\n';
      return 0;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  std::cerr << client.closure()->message << '\n';
  return 1;
}
