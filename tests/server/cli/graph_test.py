"""statecast graph."""

import json
import re

from commands import PROJECT, CommandTest

BOSS = """\
behaviour: boss
variables: { hp: int }
transitions: { to: Dead, when: hp <= 0 }
states:
  Fight:
    parallel: true
    states:
      Legs:
        states:
          Was: { history: deep }
          Walk: { transitions: { to: Run, after: 2s } }
          Run:
      Arms: { transitions: { event: hit, run: { set: { hp: hp - 1 } } } }
  Dead: { final: true }
"""


class Graph(CommandTest):
    def test_mermaid_nests_states_and_labels_arrows(self) -> None:
        self.assertEqual(
            self.statecast("graph", self.write("boss.yaml", BOSS)).stdout,
            """\
stateDiagram-v2
  state "Fight" as s1 {
    state "Legs" as s2 {
      state "(H#42;) Was" as s3
      state "Walk" as s4
      state "Run" as s5
      [*] --> s4
    }
    --
    state "Arms" as s6
  }
  state "Dead" as s7
  s7 --> [*]
  state "any state" as s8
  [*] --> s1
  s8 --> s7 : when hp #lt;= 0
  s3 --> s4 : at first
  s4 --> s5 : after 2s
  s6 --> s6 : on hit (stays)
""",
        )

    def test_dot_has_a_cluster_for_each_state_with_others_inside(self) -> None:
        dot = self.statecast("graph", self.write("boss.yaml", BOSS), "--format", "dot").stdout
        self.assertEqual(re.findall(r"subgraph (\w+)", dot), ["cluster1", "cluster2"])
        for line in (
            "start0 -> s1;",
            's3 [label="H*", xlabel="Was", shape=circle];',
            's7 [label="Dead", peripheries=2];',
            's8 -> s7 [label="when hp <= 0"];',
        ):
            self.assertIn(line, dot)

    def test_any_name_stays_text(self) -> None:
        name = '"]; } --> <b>&amp; %%{x}\\N _`$$ direction LR 门'
        machine = self.write("odd.json", json.dumps({"behaviour": "b", "states": {name: {}}}))

        mermaid = self.statecast("graph", machine).stdout
        (label,) = re.findall(r'^  state "(.*)" as s1$', mermaid, re.MULTILINE)
        self.assertNotRegex(re.sub(r"#\w+;", ".", label), r'["<>{}%&;`$\\]|direction LR| _')
        label = label.replace("#lt;", "<").replace("#gt;", ">")
        self.assertEqual(re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label), name)

        dot = self.statecast("graph", machine, "--format", "dot").stdout
        (quoted,) = re.findall(r'^  s1 \[label=("(?:[^"\\]|\\.)*")\];$', dot, re.MULTILINE)
        self.assertEqual(json.loads(quoted), name.replace("&", "&amp;"))

    def test_a_game_shows_each_kind_and_each_animator_once(self) -> None:
        mermaid = self.statecast("graph", PROJECT / "examples/starter").stdout
        outermost = re.findall(r'^  state "(.*)" as', mermaid, re.MULTILINE)
        self.assertEqual(outermost, ["room", "player", "animator body", "guard"])
