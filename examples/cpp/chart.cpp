// A behaviour built in code, and run without a server.
#include <statecast/machine.h>

#include <iostream>

int main() {
  using namespace statecast;

  const Chart turnstile{"turnstile"};
  turnstile.with("variables", "{ coins: int }");
  turnstile.state("Locked").on("coin").to("Open").run([](Self& self) {
    const Variable& coins = self.variable("coins");
    self.set(coins, self.get(coins) + 1);
  });
  turnstile.state("Open").on("push").to("Locked");
  turnstile.state("Open").after("10s").to("Locked");

  Machine machine{turnstile};
  machine.start();
  for (const char* event : {"push", "coin", "push", "coin"}) {
    machine.send(event);
    machine.tick();
    std::cout << event << ": " << machine.state() << '\n';
  }
  std::cout << machine.get("coins") << " coins\n";
}
