extends TestCase
## Spawning, placing and freeing the scenes of entities.

var _yard := repository("tests/client/c/yard")


func test_it_joins_when_ready_and_spawns_a_scene_for_each_kind() -> void:
	var server := await serve(_yard)
	var client := StatecastClient.new()
	client.url = server.url
	client.scenes = {hero = pack(Node3D.new()), gate = pack(MeshInstance3D.new())}
	var spawned := record(client.entity_spawned)
	add_child(client)
	await client.joined
	await until(func() -> bool: return spawned.size() == 2)

	var gate := client.get_entities(&"gate")[0]
	check(gate.root is MeshInstance3D and gate.root.get_parent() == client)
	check_equal([gate.is_player, client.player.is_player], [false, true])
	check_equal(client.player.id, client.game.player_id)
	check_equal(client.get_entity(gate.id), gate)
	check_equal(gate.sample.blocks, true)


func test_a_3d_scene_stands_in_metres_with_its_model_front_along_the_yaw() -> void:
	var client := await join(await serve(_yard), {default_scene = pack(Node3D.new())})
	await until(func() -> bool: return client.get_entities(&"gate").size() == 1)
	var gate := client.get_entities(&"gate")[0]
	check_near(gate.root.position, Vector3(-5, 0, 5), 0.01)
	check_near(gate.root.basis * Vector3.MODEL_FRONT, Vector3.RIGHT, 0.02)
	check_near(gate.sample.facing, Vector2.RIGHT, 0.02)


func test_a_2d_scene_in_a_3d_level_is_seen_from_the_top() -> void:
	var parent := Node2D.new()
	add_child(parent)
	var properties := {
		default_scene = pack(Node2D.new()), spawn_root = parent, default_pixels_per_metre = 10
	}
	var client := await join(await serve(_yard), properties)
	await until(func() -> bool: return client.get_entities(&"gate").size() == 1)
	var root := client.get_entities(&"gate")[0].root
	check_equal(root.get_parent(), parent)
	check_near(root.position, Vector2(-50, 50), 0.1)
	check_equal(client.game.level.to_metres(Vector2(-50, 50)), Vector3(-5, 0, 5))

	client.free()
	await until(func() -> bool: return parent.get_child_count() == 0)


func test_a_scene_s_own_entity_node_is_set_before_it_enters_the_tree() -> void:
	var root := Node3D.new()
	root.add_child(Node3D.new(), true)
	root.get_child(0).add_child(StatecastEntity.new(), true)
	var client := make_client((await serve(_yard)).url, {scenes = {hero = pack(root)}})
	var seen := []
	client.child_entered_tree.connect(
		func(node: Node) -> void:
			var entity := StatecastEntity.of(node)
			if entity != null and entity.is_player:
				seen.assign([entity.kind, entity.sample.kind, entity.client])
	)
	await join_with(client)

	check_equal(seen, ["hero", "hero", client])
	check_equal(client.player.get_parent(), client.player.root.get_child(0))
	check_equal(client.player.root.get_child_count(), 1)
	check_equal(StatecastEntity.of(client.player.get_parent()), client.player)
	check_equal(StatecastEntity.of(client), null)


func test_the_room_s_machine_has_an_entity_but_not_the_default_scene() -> void:
	var server := await serve(repository("examples/keep"))
	var client := await join(server, {default_scene = pack(Node3D.new())})
	await until(func() -> bool: return client.room_entity != null)
	check_equal(client.room_entity.root, client.room_entity)
	check(not client.room_entity.sample.states.is_empty())


func test_a_scene_is_freed_when_its_entity_leaves_unless_it_asks_to_stay() -> void:
	var server := await serve(_yard)
	var watcher := await join(server, {default_scene = pack(Node3D.new())})
	var others: Array[StatecastClient] = [await join(server), await join(server)]
	await until(func() -> bool: return watcher.get_entities(&"hero").size() == 3)
	var freed: WeakRef = weakref(watcher.get_entity(others[0].player.id).root)
	var kept := watcher.get_entity(others[1].player.id)
	kept.free_on_despawn = false
	var despawns := record(kept.despawning)

	others[0].leave()
	others[1].leave()
	await until(func() -> bool: return freed.get_ref() == null and despawns.size() == 1)
	check_equal(watcher.get_entities(&"hero"), [watcher.player])
	check(kept.is_inside_tree() and not kept.root.is_queued_for_deletion())
	check_equal(kept.sample.kind, "hero")


func test_a_game_may_free_a_spawned_scene_itself() -> void:
	var client := await join(await serve(_yard), {default_scene = pack(Node3D.new())})
	var events := record(client.event_emitted)
	client.player.root.free()
	check_equal(client.player, null)
	client.send(&"say", {text = "still here"})
	await until(func() -> bool: return events.size() == 1)


func test_the_scenes_move_to_a_new_spawn_root() -> void:
	var client := await join(await serve(_yard), {default_scene = pack(Node3D.new())})
	var root := client.player.root
	var world := Node3D.new()
	add_child(world)
	client.spawn_root = world
	await client.player.sampled
	check_equal([client.player.root, root.get_parent()], [root, world])


func test_scenes_that_were_freed_with_the_spawn_root_are_spawned_in_the_next() -> void:
	var server := await serve(_yard)
	var worlds: Array[Node] = [Node3D.new(), Node3D.new()]
	worlds.map(add_child)
	var client := await join(server, {default_scene = pack(Node3D.new()), spawn_root = worlds[0]})
	var other := await join(server)
	await until(func() -> bool: return client.get_entities().size() == 3)
	var spawned := record(client.entity_spawned)
	worlds[0].free()
	client.spawn_root = worlds[1]
	await until(func() -> bool: return spawned.size() == 3)
	check_equal([worlds[1].get_child_count(), client.player.root.get_parent()], [3, worlds[1]])

	other.leave()
	await until(func() -> bool: return worlds[1].get_child_count() == 2)


func test_a_client_may_be_taken_out_of_the_tree_at_the_start_of_a_frame() -> void:
	var server := await serve(_yard)
	var first := await join(server)
	var second := await join(server)
	await first.player.sampled
	remove_child(second)
	await get_tree().process_frame
	add_child(second)
	await second.player.sampled


func test_a_handler_may_leave_or_join_again() -> void:
	var server := await serve(_yard)
	for source: String in ["game_changed", "entity_spawned", "joined"]:
		var client := make_client(server.url)
		var closures := record(client.closed)
		client.connect(source, func(..._all: Array) -> void: client.leave(), CONNECT_ONE_SHOT)
		client.closed.connect(client.join.unbind(2), CONNECT_ONE_SHOT)
		client.join()
		await until(func() -> bool: return closures.size() == 1 and client.player != null)
		check_equal(closures[0][0], StatecastClient.Reason.LEFT)


func test_a_scene_for_a_kind_that_the_game_lacks_is_warned_of() -> void:
	expect_error('a scene for "heroe", but the game\'s kinds are: hero, gate, flag')
	await join(await serve(_yard), {scenes = {heroe = pack(Node3D.new())}})


func test_the_level_s_mesh_faces_outwards_in_the_level_s_colours() -> void:
	var client := await join(await serve(_yard))
	var level := client.game.level
	check_equal([level.width, level.depth, level.view], [200.0, 100.0, StatecastLevel.View.NONE])
	check_equal(level.blockers[0].colour.to_html(false), "8a5a2b")

	var arrays := level.create_mesh().surface_get_arrays(0)
	var corners: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	check_equal(corners.size(), 3 * (12 + 2))
	for index in corners.size():
		var normal: Vector3 = arrays[Mesh.ARRAY_NORMAL][index]
		if absf(corners[index].x) == 100:
			check_near(normal, Vector3.UP, 0.01)
		else:
			check(normal.dot(corners[index] - Vector3(0, 1, 20)) > 0, "a face of the box is inward")
			check_equal(arrays[Mesh.ARRAY_COLOR][index].to_html(false), "857f76")
