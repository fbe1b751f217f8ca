@tool
## Says which bones and nodes a layer's mask covers.

## The first whose pattern is in a bone's name decides. Those that start with "_" have a side.
static var _parts: Dictionary[String, RegEx] = {
	"_foot_ik": _pattern(r"\bik\b.*(foot|toe|heel|knee)|(foot|toe|heel|knee).*\bik\b"),
	"_hand_ik": _pattern(r"\bik\b.*(hand|elbow)|(hand|elbow).*\bik\b"),
	"_fingers": _pattern(r"finger|thumb|index|middle|\bring|pinky|little"),
	"_arm": _pattern(r"shoulder|clavicle|arm\b|elbow|wrist|hand"),
	"_leg": _pattern(r"thigh|leg\b|knee|calf|shin|ankle|foot|toe"),
	"head": _pattern("neck|head"),
	"body": _pattern("spine|chest|torso"),
}
static var _sides: Dictionary[String, RegEx] = {
	"left": _pattern(r"\b(left|l\b)"), "right": _pattern(r"\b(right|r\b)")
}
static var _word_break := _pattern("(?<=[a-z])(?=[A-Z])|[^A-Za-z]+")
static var _punctuation := _pattern(r"[\s._:-]")


## Whether [param mask] covers the last of [param lineage], which names all that is above it too.
static func covers(mask: Dictionary, lineage: PackedStringArray) -> bool:
	if mask.is_empty():
		return true
	for depth in range(lineage.size(), -1, -1):
		var path := _plain("/".join(lineage.slice(0, depth)))
		if _is_listed(path, mask.except):
			return false
		if _is_listed(path, mask.bones):
			return true
	return not mask.parts.is_empty() and _part_of(lineage) in mask.parts


static func _is_listed(path: String, entries: PackedStringArray) -> bool:
	for entry in entries:
		if path.ends_with(_plain(entry)):
			return true
	return false


## Exporters differ in case and punctuation: "UpperArm.L" is "upperarm_l".
static func _plain(path: String) -> String:
	return "/" + _punctuation.sub(path.to_lower(), "", true)


## The part of a humanoid, going by the names that rigs commonly use. The hips are the root's.
static func _part_of(lineage: PackedStringArray) -> String:
	for depth in range(lineage.size() - 1, -1, -1):
		var words := _word_break.sub(lineage[depth], " ", true).to_lower()
		for part in _parts:
			if _parts[part].search(words) == null:
				continue
			if not part.begins_with("_"):
				return part
			for side in _sides:
				if _sides[side].search(words) != null:
					return side + part
	return "root"


static func _pattern(source: String) -> RegEx:
	return RegEx.create_from_string(source)
