# yaml-language-server: $schema=statecast.schema.json
# A moving platform. Its body in game.yaml is what carries the heroes.
behaviour: lift

animator:
  sheet: art/lift.json
  layers: { Base: { states: { Hover: {} } } }

variables:
  course: route # In the map, the lift's property "course" points to a polyline.

do: { patrol: { route: course, speed: 3, wait: 1s } }
