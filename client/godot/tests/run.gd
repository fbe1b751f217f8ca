extends SceneTree
## Compiles every script, and runs each test whose "FILE.METHOD" matches the pattern, if any:
## godot --headless --script tests/run.gd -- PATTERN

const ErrorLog := preload("support/error_log.gd")

const TEST_MSEC := 180_000

var _errors := ErrorLog.new()
var _counts := {passed = 0, skipped = 0, failed = 0}


func _initialize() -> void:
	OS.add_logger(_errors)
	await process_frame
	var pattern := RegEx.create_from_string("".join(OS.get_cmdline_user_args()))
	var scripts := Array(_find_scripts("res://")).map(load)
	var faults := _errors.take()
	if faults:
		_report("compiling", faults)
		scripts.clear()
	for script: GDScript in scripts:
		var file := script.resource_path.get_file().get_basename()
		for method in script.get_script_method_list():
			var title := "%s.%s" % [file, method.name]
			if title.match("*_test.test_*") and pattern.search(title) != null:
				await _run(script.new(), method.name, title)
	print("{passed} passed, {skipped} skipped, {failed} failed.".format(_counts))
	OS.remove_logger(_errors)
	quit(0 if _counts.failed == 0 and _counts.passed + _counts.skipped > 0 else 1)


func _find_scripts(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	if not FileAccess.file_exists(folder.path_join(".gdignore")):
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				paths.append(folder.path_join(file))
		for subfolder in DirAccess.get_directories_at(folder):
			paths.append_array(_find_scripts(folder.path_join(subfolder)))
	return paths


func _run(test: TestCase, method: String, title: String) -> void:
	root.add_child(test)
	test.run(method)
	var deadline := Time.get_ticks_msec() + TEST_MSEC
	while not (test.is_finished or _errors.has_script_error) and Time.get_ticks_msec() < deadline:
		await process_frame
	var faults := test.failures
	if not (test.is_finished or _errors.has_script_error):
		faults.append("it did not finish")
	var expected := test.expected_errors
	var skip_reason := test.skip_reason
	paused = false
	test.free()
	await process_frame

	for error in _errors.take():
		var index := expected.find_custom(func(part: String) -> bool: return part in error)
		if index >= 0:
			expected.remove_at(index)
		else:
			faults.append(error)
	for part in expected:
		faults.append('no error said "%s"' % part)
	_report(title, faults, skip_reason)


func _report(title: String, faults: Array[String], skip_reason := "") -> void:
	var outcome := "failed" if faults else "skipped" if skip_reason else "passed"
	_counts[outcome] += 1
	print("%-7s %s" % [outcome.to_upper() if faults else outcome, title])
	for line: String in faults + ([skip_reason] if skip_reason else []):
		print("        " + line)
