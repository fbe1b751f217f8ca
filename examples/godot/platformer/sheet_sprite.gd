extends AnimatedSprite2D
## An entity of any kind. Its StatecastAnimator picks the frame, and flips it.


## [param frames] is null until the kind's sheet has come.
func dress(frames: SpriteFrames, is_player: bool) -> void:
	z_index = 1 if is_player else 0
	if frames != null:
		sprite_frames = frames
		# An entity's position is its feet.
		offset.y = -frames.get_frame_texture(animation, 0).get_height() / 2.0
