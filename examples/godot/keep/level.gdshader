// Draws the level's plain colours as grass, flagstones and courses of stone.
shader_type spatial;

varying vec3 place;
varying vec3 facing;

float random(vec2 cell) {
	return fract(sin(dot(cell, vec2(12.9898, 78.233))) * 43758.5453);
}

float stones(vec2 at) {
	at.x += 0.5 * floor(at.y);
	vec2 edge = 0.5 - abs(fract(at) - 0.5);
	float joint = smoothstep(0.0, 0.03 + fwidth(at.y), min(2.0 * edge.x, edge.y));
	return mix(0.7, 0.88 + 0.2 * random(floor(at)), joint);
}

void vertex() {
	place = VERTEX;
	facing = NORMAL;
}

void fragment() {
	if (facing.y > 0.99 && abs(place.y) < 0.02) {
		ALBEDO = vec3(0.34, 0.45, 0.24) * (0.94 + 0.1 * random(floor(place.xz / 2.0)));
	} else if (abs(facing.y) > 0.5) {
		ALBEDO = COLOR.rgb * stones(place.xz / vec2(1.2, 0.8));
	} else {
		float along = dot(place.xz, vec2(facing.z, -facing.x));
		ALBEDO = COLOR.rgb * stones(vec2(along / 0.9, place.y / 0.4));
	}
}
