// The real programs, run as their users run them.
#pragma once

#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>

namespace statecast::test {

/// A shell command, whose standard output is read as it comes.
class Process {
 public:
  /// The shell prints its own id, which the program then takes over.
  explicit Process(const std::string& command)
      // NOLINTNEXTLINE(cert-env33-c): users have a shell too.
      : pipe_(popen(("echo $$; exec " + command).c_str(), "r")) {
    read_until("\n");
    id_ = std::stoi(std::exchange(output, {}));
  }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    if (pipe_ == nullptr) return;
    signal(SIGKILL);
    finish();
  }

  void read_until(std::string_view text) {
    while (!output.ends_with(text) && read_character()) continue;
  }
  void signal(int number) const { kill(id_, number); }

  /// Reads the rest, and returns the exit status.
  int finish() {
    while (read_character()) continue;
    const int status = pclose(std::exchange(pipe_, nullptr));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string output;

 private:
  bool read_character() {
    const int character = std::fgetc(pipe_);
    if (character != EOF) output += static_cast<char>(character);
    return character != EOF;
  }

  std::FILE* pipe_;
  pid_t id_ = 0;
};

/// A folder of a test's own. Its name has a space and a letter outside ASCII, as users' do.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "statecast é XXXXXX";
    path_ = mkdtemp(pattern.data());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path_); }

  std::filesystem::path path(const std::string& name = "") const { return path_ / name; }
  /// For a shell.
  std::string quoted(const std::string& name = "") const { return "'" + path(name).string() + "'"; }

  void write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream{path(name), std::ios::binary} << bytes;
  }
  std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream{path(name), std::ios::binary}.rdbuf();
    return bytes.str();
  }

 private:
  std::filesystem::path path_;
};

}  // namespace statecast::test
