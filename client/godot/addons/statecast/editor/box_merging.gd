@tool
## Joins boxes that lie end to end, so that a floor of many cells is one box.

## Ends that are this near count as touching.
const PRECISION := 0.001


## Returns boxes that fill the same space as [param boxes], joined along each of [param axes].
static func merged(boxes: Array[AABB], axes: Array[Vector3.Axis]) -> Array[AABB]:
	for axis in axes:
		boxes = _merged_along(boxes, axis)
	return boxes


static func _merged_along(boxes: Array[AABB], axis: Vector3.Axis) -> Array[AABB]:
	var rows: Dictionary[Array, Array] = {}
	for box in boxes:
		var section: Array[Vector3i] = [
			Vector3i((box.position / PRECISION).round()), Vector3i((box.end / PRECISION).round())
		]
		section[0][axis] = 0
		section[1][axis] = 0
		rows.get_or_add(section, []).append(box)

	var joined: Array[AABB] = []
	for row: Array in rows.values():
		row.sort_custom(func(a: AABB, b: AABB) -> bool: return a.position[axis] < b.position[axis])
		joined.append(row[0])
		for box: AABB in row.slice(1):
			if box.position[axis] <= joined[-1].end[axis] + PRECISION:
				joined[-1] = joined[-1].merge(box)
			else:
				joined.append(box)
	return joined
