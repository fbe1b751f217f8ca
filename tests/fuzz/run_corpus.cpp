// Stands in for libFuzzer where it is not linked: runs a fuzz target once on each file of a folder.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  if (argc != 2 || std::filesystem::is_empty(argv[1])) {
    std::cerr << "expected a folder of inputs\n";
    return 2;
  }
  for (const auto& entry : std::filesystem::directory_iterator{argv[1]}) {
    std::cerr << entry.path().string() << '\n';
    std::ifstream file{entry.path(), std::ios::binary};
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>{file}, {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
}
