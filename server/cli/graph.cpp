// statecast graph
#include "cli/command.h"
#include "tools/diagram/diagram.h"

namespace statecast::cli {
namespace {

struct GraphOptions {
  std::string path;
  std::string format = "mermaid";
};

void graph(const GraphOptions& options, const Vocabulary& vocabulary) {
  const Content content = load_file(options.path, {}, vocabulary);
  std::vector<const Kind*> kinds;
  for (const Kind& kind : content.game->kinds) {
    if (!content.subject || kind.id == content.subject) kinds.push_back(&kind);
  }
  const tools::Diagram diagram = tools::draw(kinds);
  fmt::print("{}", options.format == "dot" ? tools::to_dot(diagram) : tools::to_mermaid(diagram));
}

}  // namespace

void add_graph(CLI::App& app, const Vocabulary& vocabulary) {
  auto [command, options] = add_command(
      app, "graph", "Draw machines, with the conditions on the arrows", graph, vocabulary);
  command.add_option("PATH", options.path, "A game's folder, or one file")->required();
  command.add_option("--format", options.format, "Mermaid unless given; dot is for Graphviz")
      ->check(CLI::IsMember({"mermaid", "dot"}));
}

}  // namespace statecast::cli
