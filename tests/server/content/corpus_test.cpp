// Other people's controllers and models, against what an independent reader found in them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "content/assets/assets.h"
#include "content/yaml/yaml.h"
#include "support/animator_soak.h"
#include "support/shared_data.h"
#include "support/test_world.h"

namespace statecast::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

class Corpus : public testing::Test {
 protected:
  void SetUp() override {
    require_shared_data("unity");
    if (fs::exists(data / "unity"))
      expected = Json::parse(std::ifstream{data / "unity/expected.json"});
  }

  Content load(const fs::path& file) {
    Diagnostics diagnostics;
    auto content = load_game(data / file, {}, Vocabulary::standard(), diagnostics);
    if (!content) throw std::runtime_error{to_string(diagnostics.errors().front())};
    return std::move(*content);
  }

  static bool runs(const Json& facts) {
    return facts["kind"] == "override" ||
           (facts["kind"] == "controller" && facts["serializedVersion"] == 5);
  }

  const fs::path data = shared_data;
  Json expected;
};

void expect_layer(const Kind& kind, std::size_t index, const Json& facts) {
  const Layer& layer = kind.animator.layers.at(index);
  const LayerRules& rules = kind.animator_rules.layers[kind.animator.source_of(index)];
  EXPECT_EQ(Json(layer.name.text), facts["name"]);
  EXPECT_EQ(layer.sync ? *layer.sync : -1, facts["synced_layer_index"]);
  EXPECT_EQ(layer.states.empty() ? Json{} : Json(layer.states[rules.initial].name),
            facts["default_state"]);
  EXPECT_EQ(rules.machines.size() - 1, facts["sub_state_machines"]);

  std::multiset<std::string> paths;
  for (const Json& names : facts["state_paths"]) {
    paths.insert(fmt::format("{}", fmt::join(names.get<std::vector<std::string>>(), "/")));
  }
  std::multiset<std::string> own;
  for (const AnimatorState& state : layer.states) own.insert(state.path.text);
  EXPECT_EQ(own, paths);

  // The independent reader counts transitions that are never taken, which we leave out.
  for (const Json& feature : facts["features"]) {
    if (feature == "mute" || feature == "solo" ||
        feature == "transition_without_condition_or_exit_time")
      return;
  }
  std::array<std::size_t, 4> counts{0, rules.from_any.size()};
  for (const StateRules& state : rules.states) counts[0] += state.transitions.size();
  for (const AnimatorMachine& machine : rules.machines) {
    counts[2] += machine.entry.branches.size();
    counts[3] += machine.exit.branches.size();
  }
  EXPECT_EQ(Json(counts), Json({facts["transitions"], facts["any_state_transitions"],
                                facts["entry_transitions"], facts["state_machine_transitions"]}))
      << layer.name.text;
}

TEST_F(Corpus, ControllersHaveTheParametersLayersAndStatesExpected) {
  int checked = 0;
  for (const auto& [file, facts] : expected.items()) {
    if (!runs(facts)) continue;
    SCOPED_TRACE(file);
    const Content content = load("unity/" + file);
    const Kind& kind = content.game->kinds.front();
    EXPECT_EQ(Json(kind.animator.name), facts["name"]);
    if (facts["kind"] == "override") continue;
    Json parameters = Json::array();
    for (const Variable* parameter : kind.animator_rules.parameters) {
      parameters.push_back(
          {{"name", parameter->name.text}, {"type", type_names()[parameter->type.base]}});
    }
    EXPECT_EQ(parameters, facts["parameters"]);
    ASSERT_EQ(kind.animator.layers.size(), facts["layers"].size());
    for (std::size_t i = 0; i < kind.animator.layers.size(); ++i)
      expect_layer(kind, i, facts["layers"][i]);
    ++checked;
  }
  EXPECT_EQ(checked, 22);
}

TEST_F(Corpus, ClipsHaveTheLengthsAndLoopsExpected) {
  int checked = 0;
  for (const auto& [file, facts] : expected.items()) {
    if (facts["kind"] != "clip") continue;
    const Clip clip = load("unity/" + file).game->kinds.front().animator.clips.at(0);
    EXPECT_EQ(Json(clip.name), facts["name"]);
    EXPECT_NEAR(clip.length.to_double() / 30,
                facts["stop"].get<double>() - facts["start"].get<double>(), 1e-5);
    EXPECT_EQ(clip.loops, facts["loop"]);
    ++checked;
  }
  EXPECT_EQ(checked, 19);
}

TEST_F(Corpus, ParametersThatAModelsCurvesDriveAreWarnedOf) {
  Diagnostics diagnostics;
  ASSERT_TRUE(read_asset(data / "unity/parkour/Animator Controller.controller", diagnostics));
  EXPECT_THAT(diagnostics.warnings(),
              testing::Contains(testing::Field(
                  &Diagnostic::message,
                  testing::StartsWith(R"(parameter "LeftFootCurve" is driven by a curve in)"))));
}

TEST_F(Corpus, TheUnity4ControllerIsRefusedWithTheRemedy) {
  Diagnostics diagnostics;
  EXPECT_FALSE(read_asset(data / "unity/fungus-unity4/GreenAlien.controller", diagnostics));
  EXPECT_THAT(diagnostics.errors().at(0).message, testing::ContainsRegex("Unity 4.*save it again"));
}

TEST_F(Corpus, AModelsClipsHaveTheLengthsExpected) {
  const Json facts = Json::parse(std::ifstream{data / "models/Knight.facts.json"})["clip_seconds"];
  const Content content = load("models/Knight.glb");
  const std::vector<Clip>& clips = content.game->kinds.front().animator.clips;
  ASSERT_EQ(clips.size(), facts.size());
  for (const Clip& clip : clips)
    EXPECT_NEAR(clip.length.to_double() / 30, facts.at(clip.name), 1e-4) << clip.name;
}

TEST_F(Corpus, AModelsDodgeMovesItsEntityOnlyIfTheAnimatorAsks) {
  Diagnostics diagnostics;
  const std::string model = write_yaml(read_asset(data / "models/Knight.glb", diagnostics).value());
  for (const auto& [asks, metres] : {std::pair{true, -0.65}, {false, 0.0}}) {
    Files files = alone(fmt::format(R"(
animator:
  model: knight.yaml
  clips: {{ Dodge_Backward: {{ root_motion: {} }} }}
  layers: {{ Base: {{ states: {{ Dodge_Backward: }} }} }})",
                                    asks));
    files["knight.yaml"] = model;
    TestWorld sim{game_of(files)};
    sim.run(12);
    EXPECT_NEAR(sim.position().z.to_double(), metres, 0.005);
    EXPECT_NEAR(sim.position().x.to_double(), 0, 0.005);
  }
}

/// In parts, which can run side by side.
class CorpusSoak : public Corpus, public testing::WithParamInterface<std::size_t> {
 public:
  static constexpr std::size_t parts = 6;
  static constexpr Ticks ticks = is_optimised ? 10'000 : 500;
};

TEST_P(CorpusSoak, EachControllerAgreesWithAClientAndWithItsImportedYaml) {
  std::size_t index = 0;
  std::size_t entries = 0;
  for (const auto& [file, facts] : expected.items()) {
    if (!runs(facts) || ++index % parts != GetParam()) continue;
    SCOPED_TRACE(file);
    const Content content = load("unity/" + file);
    // The sources that a recording keeps are the YAML that `statecast import` writes.
    Diagnostics diagnostics;
    const Content imported =
        load_game(content.sources, Vocabulary::standard(), diagnostics).value();
    EXPECT_NO_THROW(entries += soak(content, imported, ticks, index));
  }
  EXPECT_GT(entries, ticks / 50);
}

INSTANTIATE_TEST_SUITE_P(, CorpusSoak, testing::Range<std::size_t>(0, CorpusSoak::parts));

}  // namespace
}  // namespace statecast::test
