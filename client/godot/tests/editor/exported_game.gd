extends RefCounted
## Exports a scene as the level of a game, and has the real server check what happens in it.

## A probe falls, or jumps, or walks along X until it is stopped.
const GAME := """
game: export
level: { include: levels/level.yaml }
kinds:
  probe: { behaviour: probe.yaml, body: { radius: 0.1, height: 0.5, step: 0.05, slope: 60 } }
  guard: guard.yaml
  door: door.yaml
"""
const PROBE := """
behaviour: probe
variables: { pace: float, leap: float }
states:
  Settling:
    transitions: { to: Going, after: 0.2s }
  Going:
    enter: { if: leap > 0, then: { jump: leap } }
    do: { move: { direction: "vector(pace, 0, 0)", speed: abs(pace) } }
"""
const DOOR := "{ behaviour: door, states: { Shut: { blocks: true } } }"
const GUARD := """
behaviour: guard
variables:
  health: int
  pace: float
  armed: bool
  motto: text
  rank: { type: enum, choices: [private, captain] }
  post: vector
  friend: entity
  beat: route
states:
  Waiting: { transitions: { to: Walking, after: 0.2s, when: armed } }
  Walking: { do: { patrol: { route: beat, speed: 4 } } }
"""

var result: StatecastLevelExporter.Result

var _test: TestCase
var _cast: Dictionary[String, Dictionary] = {}
var _steps: Array[Dictionary] = []


func _init(test: TestCase, scene: Node) -> void:
	_test = test
	test.write("game/game.yaml", GAME)
	test.write("game/probe.yaml", PROBE)
	test.write("game/guard.yaml", GUARD)
	test.write("game/door.yaml", DOOR)
	DirAccess.make_dir_absolute(test.scratch("game/levels"))
	result = StatecastLevelExporter.export_scene(scene, test.scratch("game/levels/level.yaml"))
	test.check_equal(result.error, "")


## A probe that starts at [param start], with any [param more] variables, must end at [param end].
func expect_rest(start: Vector3, more: Dictionary, end: Vector3, tolerance := 0.02) -> void:
	var probe := "probe%d" % _cast.size()
	_cast[probe] = {spawn = "probe", at = [start.x, start.y, start.z], with = more}
	expect("length(%s.position - vector%s) < %f" % [probe, end, tolerance])


func expect(condition: String, within := "") -> void:
	_steps.append({expect = condition}.merged({within = within} if within else {}))


## Checks the expectations, the first of them after [param wait].
func play(wait := "3s") -> void:
	var scenario := {scenario = "export", cast = _cast, steps = [{wait = wait}] + _steps}
	_test.write("game/tests/export.yaml", JSON.stringify(scenario, " "))
	_test.execute(TestServer.program(), ["test", _test.scratch("game")])
