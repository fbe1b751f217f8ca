extends TestCase
## The constants that `statecast types` prints.


func test_the_constants_name_what_the_client_takes_and_reports() -> void:
	var market := repository("tests/client/market")
	var names := _print_constants(market)
	var client := await join(await serve(market))
	client.set_stick(names.CONTROL_MOVE, Vector2.RIGHT)
	client.send(names.MESSAGE_BUY, {names.FIELD_BUY_ITEM: "sword"})
	var event: Array = await client.player.event_emitted

	check_equal([client.player.kind, event[0]], [names.KIND_TRADER, names.EVENT_BOUGHT])
	var held: String = client.player.get_variable(names.VARIABLE_TRADER_HELD)
	check_equal(client.game.tables[names.TABLE_ITEMS][held][names.FIELD_ITEMS_PRICE], 50)


func test_every_example_s_constants_compile_and_so_do_awkward_names() -> void:
	var games := [repository("tests/client/awkward_names")]
	for example in DirAccess.get_directories_at(repository("examples")):
		games.append(repository("examples".path_join(example)))
	for game: String in games:
		if FileAccess.file_exists(game.path_join("game.yaml")):
			check(not _print_constants(game).is_empty(), game)


func _print_constants(game: String) -> Dictionary:
	var output := []
	var arguments := ["types", game, "--language", "gdscript"]
	check_equal(OS.execute(TestServer.program(), arguments, output), 0)
	var script := GDScript.new()
	script.source_code = output[0]
	check_equal(script.reload(), OK)
	return script.get_script_constant_map()
