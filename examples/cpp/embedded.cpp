// A behaviour file inside your own program: no server, and you supply the ticks.
//
//   example_embedded examples/keep/guard.yaml
#include <statecast/machine.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  try {
    statecast::Machine guard{argv[1]};
    guard.start();
    std::cout << guard.state() << '\n';

    guard.send("hurt", {{"amount", "80"}});
    guard.tick();
    std::cout << (guard.is_in("Flee") ? "flees" : "stays") << " with health " << guard.get("health")
              << '\n';

    guard.force("Heal");
    guard.tick(150);
    std::cout << guard.state() << '\n';
    guard.stop();
  } catch (const statecast::MachineError& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
