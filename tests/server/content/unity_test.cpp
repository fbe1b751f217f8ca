// Unity's files and glTF models, written by hand for what other people's do not show.
#include <gmock/gmock.h>

#include "support/animator_world.h"
#include "support/process.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

const std::string preamble = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

std::string object(int type, std::int64_t id, const std::string& fields) {
  return fmt::format("--- !u!{} &{}\nSome: {{{}}}\n", type, id, fields);
}

/// Its one layer has machine 1, which holds states 2 and 3.
std::string controller(const std::string& machine = "", const std::string& more_layers = "") {
  return preamble + R"(--- !u!91 &9100000
AnimatorController:
  m_Name: Hero
  serializedVersion: 5
  m_AnimatorParameters:
  - m_Name: Move X
    m_Type: 1
    m_DefaultFloat: .5
  - m_Name: true
    m_Type: 4
  - m_Name: Hit
    m_Type: 9
  m_AnimatorLayers:
  - m_Name: Base
    m_StateMachine: {fileID: 1}
)" + more_layers +
         object(1107, 1,
                machine +
                    "m_DefaultState: {fileID: 2}, m_ChildStates: [{m_State: {fileID: 2}}, "
                    "{m_State: {fileID: 3}}]");
}

std::string state(int id, const std::string& name, const std::string& fields = "") {
  return object(1102, id, "m_Name: " + name + ", " + fields);
}

const std::string two_empty_states = state(2, "A") + state(3, "B");

class UnityFile : public testing::Test {
 protected:
  void put(const std::string& name, const std::string& guid, const std::string& text,
           const std::string& settings = "") {
    if (!text.empty()) folder.write(name, text);
    folder.write(name + ".meta", "fileFormatVersion: 2\r\nguid: " + guid + "\r\n" + settings);
  }

  /// The YAML on one line, or the error. Warnings are kept in `warnings`.
  std::string import_of(const std::string& name) {
    Diagnostics diagnostics;
    const auto content = load_game(folder.path(name), {}, Vocabulary::standard(), diagnostics);
    warnings.clear();
    for (const Diagnostic& warning : diagnostics.warnings()) warnings += warning.message + "\n";
    if (!content) return to_string(diagnostics.errors().front());
    std::string line;
    std::istringstream words{content->sources.files->begin()->second};
    for (std::string word; words >> word;) line += word + " ";
    return line;
  }
  std::string import(const std::string& text) {
    put("Hero.controller", "c0", text);
    return import_of("Hero.controller");
  }

  Scratch folder;
  std::string warnings;
};

TEST_F(UnityFile, TransitionsKeepEverySetting) {
  const std::string yaml = import(
      controller("m_AnyStateTransitions: [{fileID: 5}], ") +
      state(2, "A", "m_Transitions: [{fileID: 4}]") + state(3, "B") +
      object(
          1101, 4,
          R"(m_DstState: {fileID: 3}, m_HasExitTime: 1, m_ExitTime: .819999993, m_TransitionDuration: 0.25,
        m_HasFixedDuration: 0, m_TransitionOffset: 0.1, m_InterruptionSource: 4, m_OrderedInterruption: 0, m_Conditions: [
        {m_ConditionMode: 4, m_ConditionEvent: Move X, m_EventTreshold: 1e-45}, {m_ConditionMode: 2, m_ConditionEvent: true}])") +
      object(1101, 5,
             "m_IsExit: 1, m_HasExitTime: 0, m_HasFixedDuration: 1, m_TransitionDuration: 2, "
             "m_CanTransitionToSelf: 1, "
             "m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Hit}]"));
  EXPECT_THAT(
      yaml,
      HasSubstr(
          "to: B when: \"`Move X` <= 0 and not `self.true`\" exit_time: 0.82 fade: 25% offset: 0.1 "
          "interrupted_by: destination_then_source ordered: false"));
  EXPECT_THAT(yaml, HasSubstr("transitions: - { exit: true, when: Hit, fade: 2s, reenter: true }"));
  EXPECT_EQ(warnings, "");
}

TEST_F(UnityFile, TransitionsThatUnityWouldNeverTakeAreLeftOut) {
  const auto timed = [](int id, const std::string& fields) {
    return object(1101, id, fmt::format("m_HasExitTime: 1, m_ExitTime: {}, {}", id, fields));
  };
  const std::string to = "m_DstState: {fileID: 3}, ";
  const std::string yaml = import(
      controller() + state(2, "A", "m_Transitions: [{fileID: 4}, {fileID: 5}, {fileID: 6}]") +
      state(3, "B", "m_Transitions: [{fileID: 7}, {fileID: 8}, {fileID: 9}, {fileID: 99}]") +
      timed(4, to) + timed(5, to + "m_Solo: 1") + timed(6, to + "m_Solo: 1, m_Mute: 1") +
      timed(7, "m_DstState: {fileID: 77}") +
      timed(8, to + "m_Conditions: [{m_ConditionMode: 1, m_ConditionEvent: Gone}]") +
      object(1101, 9, to));
  EXPECT_THAT(yaml, HasSubstr("transitions: - { to: B, exit_time: 5 } B: { empty: true }"));
  for (const char* words :
       {"no state of its layer", "named \"Gone\"", "neither a condition", "id 99"}) {
    EXPECT_THAT(warnings, HasSubstr(words));
  }
}

TEST_F(UnityFile, NamesStayWhateverTheirSpellingAndTwinsAreToldApart) {
  EXPECT_THAT(import(controller() + state(2, R"("\xE9\u97F3\uD83D\uDE00")") +
                     state(3, "'it''s: a\n    Null'")),
              HasSubstr(R"(é音😀: { empty: true }, "it's: a Null": )"));
  EXPECT_THAT(import(controller() + state(2, "A") + state(3, "A")), HasSubstr("A (2): "));
  EXPECT_THAT(warnings, HasSubstr("is taken"));
}

TEST_F(UnityFile, StatesAndTreesKeepTheirSettings) {
  const std::string yaml = import(
      controller() +
      state(2, "A",
            "m_Speed: -2, m_SpeedParameterActive: 1, m_SpeedParameter: Move X, m_CycleOffset: 0.5, "
            "m_TimeParameterActive: 1, m_TimeParameter: Move X, m_Motion: {fileID: 4}") +
      state(3, "B", "m_TimeParameter: Unused, m_StateMachineBehaviours: [{fileID: 5}]") +
      object(
          206, 4,
          "m_BlendParameter: Gone, m_Childs: [{m_Threshold: Infinity, m_Motion: {fileID: 0}}, "
          "{m_Threshold: 1, m_TimeScale: -1, m_Motion: {fileID: 7400000, guid: 123e4, type: 2}}]") +
      object(114, 5, "m_Script: {fileID: 11500000, guid: 5c}"));
  EXPECT_THAT(
      yaml,
      HasSubstr("by: 0 motions: - { at: 1, clip: A 1, speed: -1 } - { at: 1000000, empty: true } "
                "speed: -2 * `Move X` cycle_offset: 0.5 time: Move X"));
  EXPECT_THAT(
      warnings,
      HasSubstr(R"(the length of clip "A 1" is unknown, so 1 s is assumed; give it a "length")"));
  EXPECT_THAT(warnings, HasSubstr(R"(script with guid 5c on "B" is not run)"));
}

class UnityProjectFiles : public UnityFile {
 protected:
  UnityProjectFiles() {
    const auto clip = [](const std::string& name, int stop) {
      return preamble +
             object(74, 7400000,
                    fmt::format(
                        "m_Name: {}, m_AnimationClipSettings: {{m_StartTime: 1, m_StopTime: {}, "
                        "m_LoopTime: 1}}, m_Events: ["
                        "{{time: 1.25, functionName: Step}}, {{time: 1.75, functionName: Step}}]",
                        name, stop));
    };
    put("Assets/Clips/Walk.anim", "a1", clip("Walk", 2));
    put("Packages/extra/Limp.anim", "a2", clip("Limp", 4));
    put("Assets/Hero.fbx", "f1", "", R"(ModelImporter:
  internalIDToNameTable: []
  animations:
    clipAnimations:
    - name: other
    - name: mixamo.com
      firstFrame: 10
      lastFrame: 70
      events:
      - time: 0.5
        functionName: Hit
)");
    put("Assets/Arms.mask", "e1",
        preamble +
            object(
                319, 31900000,
                "m_Mask: 000000000100000001000000, m_Elements: ["
                "{m_Path: , m_Weight: 1}, {m_Path: Hips, m_Weight: 0}, {m_Path: Hips/Spine, "
                "m_Weight: 1}, "
                "{m_Path: Hips/Spine/Arm, m_Weight: 1}, {m_Path: Hips/Spine/Neck, m_Weight: 0}]"));
    put("Assets/Hero/Hero.controller", "c0",
        controller(
            "",
            "  - {m_Name: Base, m_SyncedLayerIndex: 0, m_DefaultWeight: 0.5, m_BlendingMode: 1,\n"
            "    m_Mask: {fileID: 31900000, guid: e1}, m_SyncedLayerAffectsTiming: 1,\n"
            "    m_Motions: [{m_State: {fileID: 3}, m_Motion: {fileID: 7400000, guid: a1}}]}\n") +
            state(2, "Walk", "m_Motion: {fileID: 7400000, guid: a1, type: 2}") +
            state(3, "B", "m_Motion: {fileID: -203655887218126122, guid: f1,\n    type: 3}"));
  }
};

TEST_F(UnityProjectFiles, ClipsAndMasksComeFromAllOverTheProject) {
  const std::string yaml = import_of("Assets/Hero/Hero.controller");
  EXPECT_THAT(yaml, HasSubstr("Walk: length: 1s loop: true events: { Step: [0.25s, 0.75s] }"));
  EXPECT_THAT(yaml, HasSubstr("mixamo.com: { frames: 60, events: { Hit: 50% } }"));
  EXPECT_THAT(
      yaml,
      HasSubstr(
          "Base (2): weight: 0.5 additive: true mask: { parts: [body, head], bones: [Hips/Spine], "
          "except: [Hips/Spine/Neck] } sync: Base timing: true motions: { B: { clip: Walk } }"));
  EXPECT_THAT(warnings, HasSubstr("60 frames, so 30 a second is assumed, making 2 s"));
}

TEST_F(UnityProjectFiles, AMaskKeepsOnlyTheListThatWasNarrowed) {
  const auto mask = [&](std::string_view parts, int hips, int spine, int leg) {
    std::string flags;
    for (const char part : parts) flags += fmt::format("0{}000000", part);
    put("Assets/Arms.mask", "e1",
        preamble + object(319, 31900000,
                          fmt::format("m_Mask: {}, m_Elements: [{{m_Path: , m_Weight: 1}}, "
                                      "{{m_Path: Hips, m_Weight: {}}}, "
                                      "{{m_Path: Hips/Spine, m_Weight: {}}}, "
                                      "{{m_Path: Hips/Leg, m_Weight: {}}}]",
                                      flags, hips, spine, leg)));
    const std::string yaml = import_of("Assets/Hero/Hero.controller");
    const std::size_t start = yaml.find("mask: ") + 6;
    return yaml.substr(start, yaml.find(" sync:") - start);
  };
  EXPECT_EQ(mask("1111111111111", 1, 1, 0), "{ bones: [Hips], except: [Hips/Leg] }");
  EXPECT_EQ(mask("1111111111111", 0, 1, 0), "{ bones: [Hips/Spine] }");
  EXPECT_EQ(mask("1111111111111", 0, 0, 0), "{}");
  EXPECT_EQ(mask("0110000000000", 1, 1, 1), "{ parts: [body, head] }");
  EXPECT_EQ(mask("0000000000000", 1, 1, 1), "{ bones: [Hips] }");
}

TEST_F(UnityProjectFiles, AParameterThatACurveDrivesIsAWarning) {
  const auto warnings_with = [&](const std::string& curve) {
    put("Assets/Clips/Walk.anim", "a1",
        preamble + object(74, 7400000, "m_Name: Walk, m_FloatCurves: [{" + curve + "}]"));
    import_of("Assets/Hero/Hero.controller");
    return warnings;
  };
  EXPECT_THAT(warnings_with("attribute: Move X, path: , classID: 95"),
              HasSubstr(R"(parameter "Move X" is driven by a curve in "Walk",)"));
  for (const char* other :
       {"attribute: Move X, path: , classID: 114", "attribute: Move X, path: Pet, classID: 95",
        "attribute: RootT.x, path: , classID: 95"}) {
    EXPECT_THAT(warnings_with(other), testing::Not(HasSubstr("curve"))) << other;
  }
  put("Assets/Hero.fbx", "f1", "",
      "ModelImporter: {animations: {clipAnimations: [{name: Run, curves: [{name: Move X}]}]}}\n");
  EXPECT_THAT(warnings_with(""), HasSubstr(R"("Move X" is driven by a curve in "Run",)"));
}

TEST_F(UnityProjectFiles, AClipsRootCurvesBecomeItsRootPathInOurAxes) {
  const auto import_with = [&](const std::string& curves, const std::string& setting = "") {
    put("Assets/Clips/Walk.anim", "a1",
        preamble + object(74, 7400000,
                          "m_Name: Walk, m_AnimationClipSettings: {m_StopTime: 2" + setting +
                              "}, " + curves));
    return import_of("Assets/Hero/Hero.controller");
  };
  const std::string of_rig =
      R"(m_FloatCurves: [{attribute: RootT.x, path: , classID: 95, curve: {m_Curve: [
    {time: 0, value: 1, inSlope: 0, outSlope: 1.5}, {time: 2, value: 4, inSlope: 1.5, outSlope: Infinity}]}}])";
  const std::string of_object = R"(m_PositionCurves: [{path: , curve: {m_Curve: [
    {time: 0, value: {x: 0, y: 0, z: 0}, outSlope: {x: 0, y: 0, z: 0}},
    {time: 2, value: {x: 0, y: 0, z: 4}, inSlope: {x: 0, y: 0, z: 0}}]}}])";
  EXPECT_THAT(
      import_with(of_rig),
      testing::ContainsRegex("root_motion: false.*at: 0%, x: 0, z: 0[^%]*at: 100%, x: -3, z: 0"));
  EXPECT_THAT(import_with(of_object),
              testing::ContainsRegex("at: 2[0-9.]+%, x: 0, z: 0.[4-7].*at: 100%, x: 0, z: 4"));
  EXPECT_THAT(import_with(of_rig, ", m_LoopBlendPositionXZ: 1"),
              testing::Not(HasSubstr("root_path")));
}

TEST_F(UnityProjectFiles, AClipThatCannotBeReadIsOnlyAWarning) {
  folder.write("Assets/Clips/Walk.anim", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_THAT(import_of("Assets/Hero/Hero.controller"), HasSubstr("Walk: {}"));
  EXPECT_THAT(warnings, HasSubstr("git lfs pull"));
  EXPECT_THAT(warnings, HasSubstr(R"(clip "Walk" is unknown)"));
}

TEST_F(UnityProjectFiles, AnOverrideControllerSwapsClipsAndTheirLengths) {
  put("Assets/Hurt.overrideController", "c1", preamble + object(221, 22100000, R"(m_Name: Hurt,
    m_Controller: {fileID: 9100000, guid: c0}, m_Clips: [
    {m_OriginalClip: {fileID: 7400000, guid: a1}, m_OverrideClip: {fileID: 7400000, guid: a2}},
    {m_OriginalClip: {fileID: -203655887218126122, guid: f1}, m_OverrideClip: {fileID: 0}}])"));
  const std::string yaml = import_of("Assets/Hurt.overrideController");
  EXPECT_THAT(yaml, HasSubstr("Limp: length: 3s"));
  EXPECT_THAT(yaml, HasSubstr("Walk: { clip: Limp }, B: { clip: mixamo.com }"));
}

TEST_F(UnityProjectFiles, AGameNamesAControllerSuppliesWhatItLacksAndThenStandsAlone) {
  folder.write(
      "game.yaml",
      "{ game: g, settings: { tick_rate: 10 }, kinds: { it: it.yaml }, spawn: { kind: it } }");
  folder.write("Hero.gltf", R"({"asset": {}, "accessors": [{"max": [3]}, {"max": [1]}],
    "animations": [{"name": "mixamo.com", "samplers": [{"input": 0}, {"input": 1}]}]})");
  folder.write("it.yaml", R"(
behaviour: it
animator: { include: Assets/Hero/Hero.controller, model: Hero.gltf, clips: { Wlak: { length: 1s } } }
enter: [{ play: B }, { set: { Base (2).weight: 0 } }]
transitions: { event: clip.Hit, run: { emit: hit } })");
  Diagnostics diagnostics;
  const Sources sources =
      load_game(folder.path(), {}, Vocabulary::standard(), diagnostics).value().sources;
  ASSERT_EQ(diagnostics.warnings().size(), 1);
  EXPECT_EQ(diagnostics.warnings()[0].message,
            R"(no state plays a clip named "Wlak"; did you mean "Walk"?)");
  std::filesystem::remove_all(folder.path("Assets"));
  AnimatorWorld sim{game_of(sources.files)};
  sim.run(40);
  EXPECT_EQ(sim.take_log(), "hit@15");
}

TEST_F(UnityFile, AParameterNamedLikeALayersWeightIsRenamed) {
  std::string text = controller("", "  - m_Name: Up\n") + two_empty_states;
  text.replace(text.find("Move X"), 6, "Up.weight");
  EXPECT_THAT(import(text), HasSubstr("Up.weight (2)"));
  EXPECT_THAT(warnings, HasSubstr("is taken"));
}

TEST_F(UnityFile, AMissingBlendTreeIsNotTakenForAClip) {
  EXPECT_THAT(import(controller() + state(2, "A", "m_Motion: {fileID: 20600000, guid: aa}") +
                     state(3, "B")),
              HasSubstr("A: { empty: true }"));
  EXPECT_THAT(warnings, HasSubstr("blend tree asset (guid aa) was not found"));
}

TEST_F(UnityFile, ATransitionThatStopsEarlyMayBeCutShort) {
  import(controller() + state(2, "A", "m_Transitions: [{fileID: 4}]") + state(3, "B") +
         object(1101, 4, "m_DstState: {fileID: 3}"));
  EXPECT_THAT(warnings, HasSubstr("may be cut short"));
}

TEST_F(UnityFile, WhatCannotBeReadIsRefusedWithTheRemedy) {
  const auto overriding = [](const std::string& guid) {
    return preamble + object(221, 22100000, "m_Controller: {fileID: 22100000, guid: " + guid + "}");
  };
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {std::string(40, '\0'), "Force Text"},
           {std::string{"\xff\xfe%\0Y\0", 6}, "UTF-16"},
           {"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "git lfs pull"},
           {"../Other.controller", "not a Unity file"},
           {preamble + two_empty_states, "holds no AnimatorController"},
           {preamble + "--- !u!91 oops\n", "Hero.controller:3:1: expected an object's header"},
           {controller() + "<<<<<<< HEAD\n", "Hero.controller:20:1: the file has a merge conflict"},
           {controller() + state(2, "A"), "no state with the id 3"},
           {controller() + state(2, "A", "m_Speed: 1,5, m_CycleOffset: fast") + state(3, "B"),
            "should be a number"},
           {controller() + state(2, "A", "m_Motion: {fileID: 4}") + state(3, "B") +
                object(206, 4, "m_Childs: [{m_Motion: {fileID: 4}}]"),
            "contains itself"},
           {overriding("c0"), "without end"},
           {overriding("99"), "(guid 99) was not found"}}) {
    EXPECT_THAT(import(text), HasSubstr(words));
  }
}

TEST_F(UnityFile, AControllerThatIsDamagedAnywhereLoadsOrIsRefused) {
  const std::string whole = controller("m_AnyStateTransitions: [{fileID: 4}], ") +
                            two_empty_states +
                            object(1101, 4,
                                   "m_DstState: {fileID: 3}, m_Conditions: [{m_ConditionMode: 1, "
                                   "m_ConditionEvent: \"H\\u0069t\"}]");
  Random random{1};
  std::array<int, 2> outcomes{};
  for (int i = 0; i < 400; ++i) {
    std::string text = whole;
    const auto at = static_cast<std::size_t>(random.between(1, std::ssize(text) - 1));
    text[at] = std::string_view{"\n -:{}[],'\"\\#9"}[random.between(0, 13)];
    folder.write("Hero.controller", i % 4 == 0 ? text.substr(0, at) : text);
    Diagnostics diagnostics;
    const bool loads =
        load_game(folder.path("Hero.controller"), {}, Vocabulary::standard(), diagnostics)
            .has_value();
    EXPECT_EQ(loads, diagnostics.ok());
    ++outcomes[loads ? 1 : 0];
  }
  EXPECT_GT(std::ranges::min(outcomes), 40);
}

TEST_F(UnityFile, AModelThatCannotBeUsedSaysWhy) {
  for (const auto& [bytes, words] : std::vector<std::pair<std::string, std::string>>{
           {"glTF\2", "cut short"},
           {"[1", "not a glTF model"},
           {R"({"asset": {}})", "no animations"},
           {R"({"asset": {}, "animations": [{"samplers": [{"input": 4}]}]})",
            "animation 0 is not valid"}}) {
    folder.write("Hero.glb", bytes);
    EXPECT_THAT(import_of("Hero.glb"), HasSubstr(words));
  }
}

}  // namespace
}  // namespace statecast::test
