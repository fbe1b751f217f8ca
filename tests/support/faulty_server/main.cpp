// The server, with actions that misbehave as a faulty extension can.
#include <statecast/server.h>

#include <chrono>
#include <cstdlib>
#include <thread>

int main(int argc, char** argv) {
  using namespace statecast;
  using namespace std::chrono_literals;
  Vocabulary vocabulary = Vocabulary::standard();
  const auto add = [&](const char* name, const char* help, void (*act)()) {
    vocabulary.add(ActionPart{
        name, help, {}, [act](Arguments&) -> Action { return [act](Self&) { act(); }; }});
  };
  add("hang", "Never returns.", [] { std::this_thread::sleep_for(24h); });
  add("crash", "Ends the process.", [] { std::abort(); });
  add("spin", "Keeps a core busy for two seconds.", [] {
    const auto end = std::chrono::steady_clock::now() + 2s;
    while (std::chrono::steady_clock::now() < end) continue;
  });
  return run_program(argc, argv, vocabulary);
}
