// The statecast program, in a folder of a test's own.
#pragma once

#include <nlohmann/json.hpp>

#include "support/games.h"
#include "support/process.h"

namespace statecast::test {

struct Outcome {
  int status;
  std::string output;
  std::string log;

  nlohmann::json json() const { return nlohmann::json::parse(output); }
};

class Workplace : public Scratch {
 public:
  /// Its standard error goes to the file `log`.
  std::string command(const std::string& arguments, const std::string& log = "log") const {
    return "env -C " + quoted() + " '" + program + "' " + arguments + " 2>" + quoted(log);
  }

  Outcome run(const std::string& arguments) const {
    Process process{command(arguments)};
    const int status = process.finish();
    return {status, process.output, read("log")};
  }

  std::string program = STATECAST_PROGRAM;
};

struct Served : Process {
  Served(const Workplace& place, const std::string& arguments,
         const std::string& log_name = "server log")
      : Process(place.command(
            (arguments.find("--port") == std::string::npos ? "serve --port 0 " : "serve ") +
                arguments,
            log_name)),
        log(log_name) {
    read_until("\n");
    if (output.empty()) throw std::runtime_error{place.read(log)};
    url = output.substr(output.find("http://"));
    url.pop_back();
  }

  std::string log;
  std::string url;
};

inline std::string quoted_example(const std::string& name) {
  return "'" + example_folder(name).string() + "'";
}

}  // namespace statecast::test
