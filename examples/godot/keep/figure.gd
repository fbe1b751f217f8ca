extends Node3D
## Dresses the figure that every humanoid kind uses. Its StatecastAnimator does all the posing.

@export var tunic := Color(0.18, 0.36, 0.68)
@export var skin := Color(0.82, 0.62, 0.48)
@export var is_armoured := true

@onready var _entity := StatecastEntity.of(self)


func _ready() -> void:
	var paints := {"tunic": _paint(tunic), "skin": _paint(skin)}
	for part: MeshInstance3D in find_children("*", "MeshInstance3D"):
		part.material_override = paints.get(part.get_active_material(0).resource_name)
		part.visible = not part.is_in_group(&"unarmoured" if is_armoured else &"armour")
	if _entity != null and not _entity.is_player and &"health" in _entity.sample.variable_names:
		_entity.sampled.connect(_show_health)


func _paint(colour: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	return material


func _show_health(sample: StatecastSample) -> void:
	var health: float = sample.get_variable(&"health")
	$HealthBar.visible = health > 0.0 and health < 100.0
	$HealthBar/Health.region_rect.size.x = health
	$HealthBar/Health.offset.x = (health - 100.0) / 2.0
