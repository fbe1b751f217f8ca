extends SpringArm3D
## Follows the player from behind. The right mouse button and the orbit actions turn it.

const HEIGHT := 1.6
const RADIANS_PER_SECOND := 2.5
const RADIANS_PER_PIXEL := 0.005
const STEEPEST := -1.3
const FLATTEST := -0.05
## How quickly it catches up with a jump or a step.
const RISE_RATE := 8.0

var _target: Node3D


func _process(delta: float) -> void:
	rotation.y -= Input.get_axis(&"orbit_left", &"orbit_right") * RADIANS_PER_SECOND * delta
	if is_instance_valid(_target):
		var goal := _target.position + Vector3.UP * HEIGHT
		position = Vector3(goal.x, lerpf(goal.y, position.y, exp(-RISE_RATE * delta)), goal.z)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion != null and motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
		var turn := motion.screen_relative * RADIANS_PER_PIXEL
		rotation.y -= turn.x
		rotation.x = clampf(rotation.x - turn.y, STEEPEST, FLATTEST)


func follow(target: Node3D) -> void:
	_target = target
	position = target.position + Vector3.UP * HEIGHT
