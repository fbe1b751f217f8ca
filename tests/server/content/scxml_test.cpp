#include "content/scxml/scxml.h"

#include <gmock/gmock.h>

#include "content/yaml/yaml.h"

namespace statecast {
namespace {

/// The YAML for a chart, or its errors.
std::string import_file(const std::string& xml) {
  Diagnostics diagnostics;
  const auto behaviour = read_scxml(xml, "door.scxml", diagnostics);
  std::string errors;
  for (const Diagnostic& error : diagnostics.errors()) errors += to_string(error) + "\n";
  return diagnostics.ok() ? write_yaml(*behaviour) : errors;
}

/// `content` starts on line 2.
std::string import_chart(const std::string& content) {
  return import_file("<scxml xmlns='http://www.w3.org/2005/07/scxml'>\n" + content + "</scxml>");
}

std::string import_condition(const std::string& condition) {
  std::string yaml = import_chart(R"(<state><transition event="e" cond=")" + condition + R"(">
    <raise event="long.enough.to.keep.the.transition.from.being.written.on.one.line.with.all.its.keys"/>
    </transition></state>
    <datamodel><data id="a"/><data id="b" expr="true"/><data id="$s" expr="'x'"/></datamodel>)");
  const std::size_t start = yaml.find("when: ");
  if (start == std::string::npos) return yaml;
  return yaml.substr(start + 6, yaml.find('\n', start) - start - 6);
}

TEST(Scxml, ReadsAsSomeoneWouldHaveWrittenIt) {
  EXPECT_EQ(import_chart(R"(
    <datamodel><data id="knocks" expr="0"/></datamodel>
    <state id="Shut">
      <transition event="knock" cond="knocks &gt;= 2" target="Open"/>
      <transition event="knock"><assign location="knocks" expr="knocks+1"/></transition>
    </state>
    <state id="Open">
      <onentry><log expr="'at ' + _sessionid"/><send event="shut" delayexpr="'1.5s'"/></onentry>
      <onexit>
        <if cond="knocks"><raise event="a"/><elseif cond="true"/><else/><raise event="b"/></if>
      </onexit>
      <transition event="shut slam.*" target="Gone"/>
    </state>
    <final id="Gone"/>)"),
            R"(behaviour: door
variables: { knocks: { type: int, initial: 0 } }
states:
  Shut:
    transitions:
      - { to: Open, event: knock, when: knocks >= 2 }
      - event: knock
        run: { set: { knocks: knocks + 1 } }
  Open:
    enter: { send: { event: shut, delay: 1.5s } }
    exit:
      if: knocks != 0
      then: { raise: a }
      else: { if: true, else: { raise: b } }
    transitions:
      - { to: Gone, event: [shut, slam.*] }
  Gone: { final: true }
)");
}

TEST(Scxml, HasAFlagOnlyWhereItsRulesDifferFromOurs) {
  EXPECT_THAT(import_chart(R"(<state id="P">
      <transition event="a" target="Q"/><transition event="b" target="P"/>
      <transition event="c" target="C"/><transition event="d" target="C" type="internal"/>
      <state id="C"/></state><state id="Q"/>)"),
              testing::HasSubstr(R"(
      - { to: Q, event: a }
      - { to: P, event: b, external: true }
      - { to: C, event: c, external: true }
      - { to: C, event: d, internal: true }
)"));
}

TEST(Scxml, ExpressionsKeepTheirMeaning) {
  EXPECT_EQ(import_condition("!b == b"), "(not b) == b");
  EXPECT_EQ(import_condition("!(a===1) || a &amp;&amp; $s"),
            "not (a == 1) or a != 0 and `$s` != ''");
  EXPECT_EQ(import_condition("a-(a-1)*2 > -a == b"), "(a - (a - 1) * 2 > -a) == b");
  EXPECT_EQ(import_condition("a % 2"), "if(a < 0, -1, 1) * (abs(a) % abs(2)) != 0");
  EXPECT_EQ(import_condition("b ? In('x-1') : Math.pow(a,3) !== 8"),
            "if(b, in(`x-1`), pow(a, 3) != 8)");
}

TEST(Scxml, AVariableTakesTheTypeOfWhatIsPutInIt) {
  EXPECT_THAT(
      import_chart(R"(
    <datamodel><data id="a" expr="b"/><data id="b" expr="1"/><data id="c"/></datamodel>
    <state><onentry><assign location="b" expr="b/2"/><assign location="c" expr="'x'"/></onentry>
    </state>)"),
      testing::HasSubstr("variables: { a: float, b: { type: float, initial: 1 }, c: text }\n"
                         "enter: { set: { a: b } }\n"));
}

TEST(Scxml, ACancelCannotReachASendThatHasNoId) {
  EXPECT_THAT(import_chart(R"(<state><onentry><send event="t" delay="1s"/><cancel sendid="t"/>
    </onentry></state>)"),
              testing::HasSubstr("id: never cancelled"));
}

TEST(Scxml, RefusesByNameAllThatItDoesNotSupport) {
  const std::string errors = import_chart(R"(<script>x = 1</script>
<state id="A"><invoke/>
<onentry><foreach/><x:beep xmlns:x="urn:x"/>
<send event="e" target="#_parent" namelist="a"><param/></send></onentry>
<transition cond="_event.name == 'e'" taget="A"/><transition cond="new Date"/></state>
<state id="A"/>)");
  for (const char* expected :
       {":2:1: <script> is not supported", ":3:15: <invoke> is not", ":4:10: <foreach> is not",
        "<x:beep>", "\"#_parent\"", "\"namelist\"", "<param>", ":6:19: the system variable",
        "did you mean \"target\"", "\"new\"", ":7:12: the id \"A\" is already used"}) {
    EXPECT_THAT(errors, testing::HasSubstr(expected));
  }
}

TEST(Scxml, TheDataModelMattersOnlyToExpressions) {
  const auto chart = [](const std::string& language, const std::string& content) {
    return import_file("<scxml datamodel='" + language + "'>\n<state id='A'>" + content +
                       "</state></scxml>");
  };
  const std::string plain =
      R"x(<transition event="e" cond="In('A')"><log expr="$a"/></transition>)x";
  for (const char* language : {"xpath", "python", "cplusplus:Model:model.h"}) {
    EXPECT_EQ(chart(language, plain), chart("ecmascript", plain));
  }
  EXPECT_THAT(chart("xpath", plain), testing::HasSubstr("when: in(A)"));
  EXPECT_THAT(chart("xpath", "<transition cond='1 > 0'/>"),
              testing::HasSubstr(R"(:2:33: this expression is in the data model "xpath")"));
}

TEST(Scxml, LateBindingMattersOnlyToAStatesOwnData) {
  const std::string data = "<datamodel><data id='a' expr='1'/></datamodel>";
  EXPECT_THAT(import_file("<scxml binding='late'>" + data + "<state/></scxml>"),
              testing::StartsWith("behaviour: door"));
  EXPECT_THAT(import_file("<scxml binding='late'><state>" + data + "</state></scxml>"),
              testing::HasSubstr(R"(binding="late" is not supported)"));
}

TEST(Scxml, TakesPrefixesAndIgnoresWhatEditorsAdd) {
  EXPECT_EQ(import_file(R"(<?xml version="1.0"?><!-- A chart. -->
    <sc:scxml xmlns:sc="http://www.w3.org/2005/07/scxml" xmlns:qt="urn:qt" qt:version="4">
      <sc:state id="A"><qt:editorinfo geometry="1;2"/></sc:state><sc:state/>
    </sc:scxml>)"),
            "behaviour: door\nstates: { A: {}, unnamed1: {} }\n");
}

TEST(Scxml, PlacesCountCharacters) {
  EXPECT_THAT(import_chart("<state id='门门'><oops/></state>"),
              testing::HasSubstr(":2:16: <state>"));
  EXPECT_THAT(import_chart("<state>\n</stat>"),
              testing::HasSubstr(":3:3: this is not well-formed"));
  EXPECT_THAT(import_file("<html/>"), testing::HasSubstr("but found <html>"));
}

TEST(Scxml, LongChainsAreBounded) {
  std::string branches;
  for (int i = 0; i < 1000; ++i) branches += "<elseif cond='true'/>";
  EXPECT_THAT(import_chart("<state><onexit><if cond='true'>" + branches + "</if></onexit></state>"),
              testing::HasSubstr("nest at most"));
  EXPECT_THAT(import_condition(std::string(1000, '!') + "b"), testing::HasSubstr("this deep"));
}

}  // namespace
}  // namespace statecast
