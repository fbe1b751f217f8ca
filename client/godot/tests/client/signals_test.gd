extends TestCase
## What entities report: states, variables, events, layers and clip events.

var _yard := repository("tests/client/c/yard")
var _market := repository("tests/client/market")


func test_states_and_clip_events_come_from_the_entity_and_from_the_client() -> void:
	var client := await join(await serve(_yard))
	var hero := client.player
	var states := record(hero.state_entered)
	var animator_states := record(hero.animator_state_entered)
	var steps := record(hero.clip_event_passed)
	var relayed := [client.state_entered, client.animator_state_entered, client.clip_event_passed]
	relayed = relayed.map(record)

	client.set_stick(&"move", Vector2.RIGHT)
	await until(func() -> bool: return not steps.is_empty())
	check_equal(states, [["Going"]])
	check_equal(animator_states, [["Base", "Walk"]])
	check_equal(steps, [["step", "Base", "Walk", 1.0]])
	check_equal(relayed, [[[hero] + states[0]], [[hero] + animator_states[0]], [[hero] + steps[0]]])
	check(hero.is_in_state(&"Alive") and not hero.is_in_state(&"Standing"))
	check_equal(hero.sample.leaves.keys(), ["Going"])


func test_each_frame_s_sample_has_the_layers_with_their_masks_and_fades() -> void:
	var client := await join(await serve(_yard))
	var sample: StatecastSample = await client.player.sampled
	check_equal(sample.layers[0].clips[0].animation, "Breathe")
	check_equal(sample.layers[0].mask, {})
	var mask := {parts = ["head"], bones = ["spine"], except = ["spine/neck"]}
	check_equal(sample.layers[1].mask, mask)
	check_equal([sample.layers[1].weight, sample.layers[1].additive], [0.5, false])

	client.set_stick(&"move", Vector2.RIGHT)
	await until(func() -> bool: return sample.layers[0].state == &"Walk")
	var base := sample.layers[0]
	check_equal([base.name, base.path, base.fade], ["Base", "Moving/Walk", 15.0])
	check_equal([base.clips[0].name, base.clips[0].length], ["Walk", 0.5])
	var weights: Array = base.clips.map(func(clip: Dictionary) -> float: return clip.weight)
	check_near(weights.reduce(func(a: float, b: float) -> float: return a + b), 1.0, 1e-6)


func test_a_message_s_values_come_back_in_an_event_with_their_types() -> void:
	var client := await join(await serve(_yard), {parameters = {name = "Zoë 動物 🦊"}})
	var events := record(client.player.event_emitted)
	var changes := record(client.player.variable_changed)
	var values := {text = "[b]héllo[/b]", loud = true, times = 3, at = Vector3(1, 2.5, -3)}
	client.send(&"say", values.merged({mood = &"cross"}))
	await until(func() -> bool: return not events.is_empty())

	check_equal(events, [["said", values]])
	changes.sort_custom(func(a: Array, b: Array) -> bool: return String(a[0]) < String(b[0]))
	check_equal(changes, [["Words", 3], ["mood", "cross"]])
	check_equal(client.player.get_variable(&"name"), "Zoë 動物 🦊")
	check_equal(client.game.messages.say.mood.choices, ["calm", "cross"])


func test_lists_maps_records_and_tables_keep_their_ints() -> void:
	var client := await join(await serve(_market))
	var trader := client.player
	check_equal(trader.get_variable(&"held"), "none")
	check_equal(trader.get_variable(&"bag"), [])
	var events := record(trader.event_emitted)
	var changes := record(trader.variable_changed)
	client.send(&"buy", {item = "herb", count = 4})
	await until(func() -> bool: return not events.is_empty())

	var bag := [{item = "herb", count = 4}]
	check_equal(events, [["bought", {bag = bag}]])
	check_equal(changes.filter(func(each: Array) -> bool: return each[0] == &"bag"), [["bag", bag]])
	check_equal(trader.get_variable(&"tally"), {herb = 4})
	check_equal(trader.get_variable(&"moods"), ["cross", "calm"])
	check_equal(trader.get_variable(&"last"), {item = "herb", at = Vector3(1, 2, 3)})
	var items: Dictionary = client.game.tables.items
	check_equal(items.keys(), ["sword", "herb"])
	check_equal(items.herb, {key = "herb", name = "Herb", price = 2, slot = "belt"})
	check_equal(trader.get_variable(&"held"), "herb")


func test_a_hidden_variable_is_null_and_an_unknown_one_is_an_error() -> void:
	var server := await serve(_market)
	var other := await join(server)
	var client := await join(server)
	await until(func() -> bool: return client.get_entity(other.player.id) != null)
	check_equal(client.get_entity(other.player.id).get_variable(&"bag"), null)

	expect_error('the kind "trader" shows clients no variable "bags". It shows: bag, tally')
	check_equal(client.player.get_variable(&"bags"), null)


func test_a_refused_message_is_reported_with_its_reason() -> void:
	var client := await join(await serve(_yard))
	var refusals := record(client.message_refused)
	client.send(&"sing")
	client.send(&"say", {text = "x".repeat(2000)})
	await until(func() -> bool: return refusals.size() == 2)
	refusals.sort_custom(func(a: Array, b: Array) -> bool: return String(a[0]) < String(b[0]))
	check_equal([refusals[0][0], refusals[1][0], refusals[1][2]], ["say", "sing", false])
	check("1024" in refusals[0][1].replace(",", ""), refusals[0][1])


func test_a_message_that_cannot_be_sent_is_an_error() -> void:
	var client := make_client((await serve(_yard)).url)
	expect_error('cannot send "say" before joined')
	client.send(&"say")
	await join_with(client)
	expect_error('in the message "say", "at" has the type Vector2')
	client.send(&"say", {at = Vector2.ONE})
	expect_error('in the message "say", the key 1 is not text')
	client.send(&"say", {1: 2})


func test_an_entity_can_be_sampled_in_the_past() -> void:
	var client := await join(await serve(_yard), {predict = false})
	var start := client.get_time()
	client.set_stick(&"move", Vector2.RIGHT)
	await until(func() -> bool: return client.player.sample.position.x > 0.1)
	var past := client.sample_at(client.player, start)
	check_equal(client.sample_at(client.player, start - 1000), null)
	client.free()
	check_equal([past.position, past.leaves.keys()], [Vector3.ZERO, ["Standing"]])
