## Makes the layers of samples, for posing with no server.


## A clip that the game says is a second long, unless [param more] says otherwise.
static func clip(name: String, time: float, weight := 1.0, more := {}) -> Dictionary:
	var usual := {name = name, animation = name, time = time, length = 1.0, weight = weight}
	return more.merged(usual.merged({root_motion = false, mirrored = false, frame = -1}))


static func layer(clips: Array, more := {}) -> Dictionary:
	return more.merged({clips = clips, weight = 1.0, additive = false, mask = {}})


## A layer's [code]more[/code], for a mask with the given keys.
static func masked(keys: Dictionary) -> Dictionary:
	return {mask = keys.merged({parts = [], bones = [], except = []})}
