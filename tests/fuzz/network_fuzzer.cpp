// One libFuzzer program for all the targets but expressions. Besides libFuzzer's own flags it takes
// --target=NAME, and --seeds=FOLDER to write that target's first inputs there before it starts.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <string_view>

#include "network_targets.h"

namespace statecast::fuzz {
namespace {

const Target* chosen_target = nullptr;

std::string_view flag(std::span<char*> arguments, std::string_view prefix) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

void write_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int count = 0;
  for (const Input& seed : chosen_target->seeds()) {
    std::ofstream{folder / ("seed-" + std::to_string(++count)), std::ios::binary}.write(
        reinterpret_cast<const char*>(seed.data()), std::ssize(seed));
  }
}

void choose_target(std::span<char*> arguments) {
  const std::map<std::string_view, const Target*> targets{{"connect_token", &connect_token},
                                                          {"packets", &packets},
                                                          {"channel", &channel_packets},
                                                          {"client_messages", &client_messages},
                                                          {"frames", &frames},
                                                          {"program", &program},
                                                          {"signed_token", &signed_token},
                                                          {"join_body", &join_body},
                                                          {"join_answer", &join_answer},
                                                          {"recording_file", &recording_file},
                                                          {"recording_blocks", &recording_blocks}};
  const auto found = targets.find(flag(arguments, "--target="));
  if (found == targets.end()) {
    std::cerr << "expected --target= and one of:";
    for (const auto& [name, target] : targets) std::cerr << ' ' << name;
    std::cerr << '\n';
    std::exit(2);
  }
  chosen_target = found->second;
  if (const std::string_view folder = flag(arguments, "--seeds="); !folder.empty())
    write_seeds(folder);
}

}  // namespace
}  // namespace statecast::fuzz

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  statecast::fuzz::choose_target({*argv, static_cast<std::size_t>(*argc)});
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  statecast::fuzz::chosen_target->run({data, size});
  return 0;
}
