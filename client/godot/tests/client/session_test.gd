extends TestCase
## Joining, rooms, tokens, resuming, guests, travel, reloads and closing.

const Cable := preload("../support/cable.gd")
const Certificate := preload("../support/certificate.gd")
const Reason := StatecastClient.Reason

var _yard := repository("tests/client/c/yard")
var _market := repository("tests/client/market")


func test_rooms_are_opened_listed_and_matched() -> void:
	var server := await serve(_yard)
	var wet := {weather = "wet"}
	var first := await join(server, {room = "pond", room_parameters = wet})
	var list := await make_client(server.url.replace("http", "ws")).list_rooms()
	check_equal(list.error, "")
	check_equal([list.rooms.size(), list.rooms[0].name, list.rooms[1].name], [2, "main", "pond"])
	check_equal([list.rooms[1].players, list.rooms[1].parameters.weather], [1, "wet"])

	var second := await join(server, {room = "*", room_parameters = wet})
	check_equal(second.get_joined_room(), "pond")
	check_equal(second.get_joined_room_parameters(), {weather = "wet", rounds = 3.0})
	await until(func() -> bool: return first.get_entities(&"hero").size() == 2)


func test_a_node_under_the_client_may_list_rooms_in_its_ready() -> void:
	var client := make_client((await serve(_yard)).url)
	var lists: Array[StatecastRoomList] = []
	var lobby := Node.new()
	lobby.ready.connect(func() -> void: lists.append(await client.list_rooms()))
	remove_child(client)
	client.add_child(lobby)
	client.request_ready()
	add_child(client)
	await until(func() -> bool: return not lists.is_empty())
	check_equal([lists[0].error, lists[0].rooms.size()], ["", 1])


func test_a_join_that_fails_closes_with_the_reason() -> void:
	var server := await serve(_yard)
	await _check_refusal("ftp://127.0.0.1", {}, Reason.BAD_URL, "http")
	await _check_refusal(server.url, {room = "No Such"}, Reason.BAD_PARAMETERS, "name")
	await _check_refusal(server.url, {parameters = {age = 3}}, Reason.BAD_PARAMETERS, "age")

	var cable := _lay_cable(server)
	cable.is_cut = true
	await _check_refusal(cable.url, {}, Reason.UNREACHABLE, "cannot connect to 127.0.0.1")
	check("cannot connect" in (await make_client(cable.url).list_rooms()).error)
	check("http" in (await make_client("").list_rooms()).error)


func test_misuse_of_join_is_an_error_and_an_unheard_closing_is_a_warning() -> void:
	var client := StatecastClient.new()
	expect_error("must be in the scene tree to join")
	client.join()
	client.free()

	expect_error('in parameters, "name" has the type Array')
	make_client("", {parameters = {name = []}}).join()

	expect_error("must start with http")
	make_client("").join()
	await get_tree().process_frame
	await get_tree().process_frame


func test_a_server_with_a_secret_takes_only_its_tokens() -> void:
	var secret := write("secret", Crypto.new().generate_random_bytes(32).hex_encode())
	var server := await serve(_yard, ["--secret-file", secret])
	await _check_refusal(server.url, {}, Reason.UNAUTHORIZED, "token")
	var token := execute(TestServer.program(), ["token", "ada", "--secret-file", secret])
	check((await join(server, {token = token})).player != null)


func test_tls_needs_a_trusted_certificate() -> void:
	var certificate := Certificate.new()
	certificate.key.save(scratch("key.pem"))
	certificate.public.save(scratch("cert.pem"))
	var server := await serve(_yard, ["--cert", scratch("cert.pem"), "--key", scratch("key.pem")])
	server.url = server.url.replace("127.0.0.1", "localhost")
	expect_error("TLS handshake error")
	await _check_refusal(server.url, {}, Reason.UNREACHABLE, "certificate")

	var client := await join(server, {tls_options = TLSOptions.client(certificate.public)})
	check_equal((await client.list_rooms()).rooms[0].players, 1)
	var closures := record(client.closed)
	# The goodbye and the end of the connection then arrive on one frame.
	server.free()
	await until(func() -> bool: return not closures.is_empty())
	check_equal(closures[0][0], Reason.SHUTDOWN)


func test_frames_may_arrive_in_pieces() -> void:
	var cable := _lay_cable(await serve(_market))
	cable.bytes_per_frame = 37
	var client := await join(cable, {connect_timeout = 30})
	client.send(&"write", {words = "é".repeat(200)})
	await until(func() -> bool: return client.player.get_variable(&"letter") == "é".repeat(200))


func test_an_ipv6_address_is_joined() -> void:
	if "0:0:0:0:0:0:0:1" not in IP.get_local_addresses():
		skip("this machine has no IPv6")
		return
	var client := await join(await serve(_yard, ["--host", "::1"]))
	check_equal((await client.list_rooms()).rooms[0].players, 1)


func test_a_level_of_many_triangles_arrives_whole() -> void:
	var game := "game: boxes\nkinds: { flag: flag.yaml }\n"
	game += "players: { kind: flag, at: [-9, 0, -9] }\n"
	game += "level:\n  width: 200\n  depth: 200\n  boxes:\n"
	for x in 50:
		for z in 40:
			game += "    - { at: [%d, 0, %d], size: [0.5, 1, 0.5] }\n" % [x, z]
	write("game.yaml", game)
	write("flag.yaml", "behaviour: flag")
	var client := await join(await serve(scratch()))
	check_equal(client.game.level.get_faces().size(), 3 * (12 * 2000 + 2))


func test_a_long_frame_does_not_use_up_the_time_to_connect() -> void:
	var client := make_client((await serve(_yard)).url, {connect_timeout = 2})
	client.join()
	await get_tree().process_frame
	OS.delay_msec(2100)
	await until(func() -> bool: return client.player != null)


func test_the_server_s_goodbye_is_heard_though_its_close_frame_comes_with_it() -> void:
	var server := await serve(_yard)
	var client := await join(server)
	var closures := record(client.closed)
	var despawns := record(client.player.despawning)
	server.stop()
	OS.delay_msec(300)
	await until(func() -> bool: return not closures.is_empty())
	check_equal(closures[0][0], Reason.SHUTDOWN)
	check("the server is shutting down" in closures[0][1])
	check_equal([despawns.size(), client.game, client.get_entities()], [1, null, []])


func test_a_freed_client_sends_its_last_message_and_leaves_for_good() -> void:
	var server := await serve(_yard, ["--set", "resume_grace=100s"])
	var watcher := await join(server)
	var client := await join(server)
	await until(func() -> bool: return watcher.get_entities(&"hero").size() == 2)
	var events := record(watcher.event_emitted)
	client.send(&"say", {text = "bye"})
	client.free()
	await until(func() -> bool: return watcher.get_entities(&"hero").size() == 1)
	check_equal(events.map(func(event: Array) -> String: return event[2].text), ["bye"])


func test_scenes_outlast_a_lost_connection_and_hear_what_they_missed() -> void:
	var server := await serve(_yard, ["--set", "resume_grace=100s"])
	var cable := _lay_cable(server)
	var client := await join(cable, {default_scene = pack(Node3D.new())})
	var other := await join(server)
	await until(func() -> bool: return client.get_entity(other.player.id) != null)
	var seen := client.get_entity(other.player.id)
	var states := record(seen.state_entered)
	var changes := record(seen.variable_changed)
	var gaps := record(client.gap_passed)
	var despawns := record(client.entity_despawning)

	cable.is_cut = true
	await client.reconnecting
	other.send(&"say", {mood = "cross"})
	other.set_stick(&"move", Vector2(0.2, 0))
	await other.player.clip_event_passed
	cable.is_cut = false
	await until(func() -> bool: return not gaps.is_empty())

	check(gaps[0][0] < gaps[0][1] and not gaps[0][2])
	check_equal([client.get_entity(other.player.id), despawns, states], [seen, [], [["Going"]]])
	check([&"mood", "cross"] in changes)
	check_equal(client.get_status().is_reconnecting, false)


func test_without_resuming_a_lost_connection_closes() -> void:
	var cable := _lay_cable(await serve(_yard))
	var client := await join(cable, {resume = false})
	cable.is_cut = true
	check_equal((await client.closed)[0], Reason.CONNECTION_LOST)


func test_a_resume_key_takes_up_the_same_player() -> void:
	var server := await serve(_yard)
	var first := await join(server)
	var id := first.player.id
	var closures := record(first.closed)
	var second := make_client(server.url)
	await join_with(second, first.get_resume_key())
	await until(func() -> bool: return not closures.is_empty())
	check_equal([second.player.id, closures[0][0]], [id, Reason.REPLACED])


func test_a_guest_is_kept_for_each_server_and_profile() -> void:
	var server := await serve(_market)
	var profile := scratch()
	var client := await join(server, {guest_profile = profile})
	client.send(&"buy", {item = "sword"})
	await client.player.event_emitted
	client.leave()

	# The cable is another server, for all that the client knows.
	var strangers: Array[StatecastClient] = [
		await join(_lay_cable(server), {guest_profile = profile}),
		await join(server, {guest_profile = profile + "2"}),
	]
	for stranger in strangers:
		check_equal(stranger.player.get_variable(&"bag"), [])
	client.url = server.url.replace("http", "ws") + "/"
	await join_with(client)
	check_equal(client.player.get_variable(&"bag"), [{item = "sword", count = 1}])


func test_of_two_new_guests_with_one_profile_the_first_is_kept() -> void:
	var server := await serve(_market)
	var first := make_client(server.url, {guest_profile = scratch()})
	var second := make_client(server.url, {guest_profile = scratch()})
	second.join()
	remove_child(second)
	await join_with(first)
	first.send(&"buy", {item = "sword"})
	await first.player.event_emitted
	first.leave()
	add_child(second)
	await second.joined
	second.leave()

	await join_with(first)
	check_equal(first.player.get_variable(&"bag"), [{item = "sword", count = 1}])


func test_a_travel_brings_another_level_and_new_scenes() -> void:
	InputMap.add_action(&"move_right")
	Input.action_press(&"move_right", 0.2)
	var client := await join(await serve(_market), {default_scene = pack(Node3D.new())})
	var despawns := record(client.player.despawning)
	var widths := []
	client.game_changed.connect(func() -> void: widths.append(client.game.level.width))
	client.send(&"buy", {item = "herb"})
	client.send(&"descend")
	await client.travelled

	check_equal([widths, despawns.size()], [[12.0], 1])
	check_equal(client.get_joined_room_parameters().level, "cave")
	check_equal(client.player.get_variable(&"bag"), [{item = "herb", count = 1}])
	await until(func() -> bool: return client.player.root.position.x > 0.5)
	Input.action_release(&"move_right")
	InputMap.erase_action(&"move_right")


func test_a_reload_changes_the_game_and_keeps_the_scenes() -> void:
	execute("cp", ["-r", _yard, scratch("yard")])
	var server := await serve(scratch("yard"), ["--watch"])
	var client := await join(server, {default_scene = pack(Node3D.new())})
	var hero := client.player
	var gaps := record(client.gap_passed)
	var text := FileAccess.get_file_as_string(scratch("yard/game.yaml"))
	write("yard/game.yaml", text.replace("weight: 2", "weight: 7"))
	await client.game_changed

	check_equal(client.game.tables.tools.rake.weight, 7)
	client.set_stick(&"move", Vector2.RIGHT)
	await until(func() -> bool: return hero.root.position.x > 0.5)
	check_equal([client.player, gaps.size(), gaps[0][2]], [hero, 1, true])


func test_a_replay_is_joined_with_no_player() -> void:
	var recording := scratch("yard.screc")
	execute(TestServer.program(), ["simulate", _yard, "--ticks", "900", "--record", recording])
	var client := await join(await start_server(["replay", recording, "--serve"]))
	check_equal([client.game.is_replay, client.player], [true, null])


func test_the_server_s_files_are_fetched_by_their_paths() -> void:
	var client := make_client((await serve(_yard)).url)
	var response := await client.fetch("join")
	check_equal([response.error, response.to_json().game], ["", "yard"])
	check_equal(response.to_texture(), null)

	response = await client.fetch("files/none.json")
	check_equal(response.error, "the server answered HTTP 404 for files/none.json")
	check_equal([response.to_json(), response.resolve("art/../a.png")], [null, "files/a.png"])
	check("is not the path" in (await client.fetch("")).error)
	check("is not the path" in (await client.fetch("a b\r\n")).error)


func _lay_cable(server: TestServer) -> Cable:
	var cable := Cable.new(server)
	add_child(cable)
	return cable


func _check_refusal(url: String, properties: Dictionary, reason: Reason, part: String) -> void:
	var client := make_client(url, properties)
	var closures := record(client.closed)
	client.join()
	await until(func() -> bool: return not closures.is_empty() or client.game != null)
	check_equal(Reason.find_key(closures[0][0]), Reason.find_key(reason))
	check(part in closures[0][1], closures[0][1])
