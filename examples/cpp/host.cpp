// A host that keeps a bank outside the game: it hears what is emitted to it, and answers.
//
//   example_host simulate examples/cpp/bank --ticks 100
#include <statecast/server.h>

#include <iostream>

using namespace statecast;

int main(int argc, char** argv) {
  double balance = 0;
  Hosting hosting;
  hosting.on_event = [&](const HostEvent& event, const Inbox& inbox) {
    balance += std::get<double>(event.values.at("coins"));
    std::cout << event.kind << " deposits on tick " << event.tick.number << '\n';
    inbox.send(event.entity, "receipt", {{"balance", balance}});
  };
  return run_program(argc, argv, Vocabulary::standard(), hosting);
}
