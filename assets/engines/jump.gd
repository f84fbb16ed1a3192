# The jump "{name}", from Jumpnote. For Godot 3 and 4.
#
# Call step() {hz} times a second. In a CharacterBody2D, with 16 pixels to a tile:
#
#     var jump = preload("res://{file}.gd").new()
#
#     func _physics_process(delta):
#         if is_on_ceiling():
#             jump.bump()
#         var rise = jump.step(Input.is_action_pressed("jump"), is_on_floor())
#         velocity.y = -rise * 16 / delta
#         move_and_slide()
#
# In Godot 3, use a KinematicBody2D and
# move_and_slide_with_snap(velocity, Vector2.DOWN if rise <= 0 else Vector2.ZERO, Vector2.UP).

# Lengths are in tiles, and times in seconds or in ticks.
const DT = 1.0 / {hz}
@sine,parabola const HEIGHT = {height}
@sine,parabola const RISE_TIME = {rise_time}
@impulse const IMPULSE = {impulse} # tiles a tick
const RELEASE_CUT = {release_cut} # the share of its strength that a rise loses each second, once let go
const GRAVITY = {gravity}
const MAX_FALL_SPEED = {max_fall_speed}
const HANG_TICKS = {hang} # at the top, while jump is held
const HANG_GRAVITY = {hang_gravity}
const COYOTE_TICKS = {coyote}
const BUFFER_TICKS = {buffer}
const AIR_JUMPS = {air_jumps}
const SAFE_HEIGHT = {safe_height} # a fall this near the floor lands at once

enum { GROUNDED, RISING, FALLING }

var phase = GROUNDED
var _was_held = false
var _press = -1 # ticks since a press that is still unused, or -1
var _coyote = -1 # ticks since walking off a ledge, or -1
var _air_jumps = 0
var _tick = 0
var _strength = 1.0
var _drop = 0.0 # how far the last tick fell
var _hang = 0


# How far to move up in this tick, in tiles; a fall is negative. With floor_distance, a press just
# before landing is kept for the floor, and spends no air jump.
func step(jump_held, on_floor, floor_distance = INF):
	_coyote = _aged(_coyote, COYOTE_TICKS)
	_press = 0 if jump_held and not _was_held else _aged(_press, BUFFER_TICKS)
	_was_held = jump_held
	if on_floor and phase != RISING:
		phase = GROUNDED
		_air_jumps = 0
	if _press >= 0:
		if phase == GROUNDED or _coyote >= 0:
			_take_off()
		elif _air_jumps < AIR_JUMPS and not _lands_in_time(floor_distance):
			_air_jumps += 1
			_take_off()
	if phase == GROUNDED:
		if on_floor:
			return 0.0
		_coyote = 0
		_start_falling(0)
	return _rise(jump_held) if phase == RISING else _fall(jump_held, floor_distance)


# The head has met a ceiling.
func bump():
	if phase == RISING:
		_start_falling(0)


func _aged(age, most):
	return age + 1 if age >= 0 and age < most else -1


func _take_off():
	phase = RISING
	_press = -1
	_coyote = -1
	_tick = 0
	_strength = 1.0


func _start_falling(hang):
	phase = FALLING
	_drop = 0.0
	_hang = hang


func _rise(jump_held):
	if _tick > 0 and (_strength < 1.0 or not jump_held):
		_strength = max(_strength - RELEASE_CUT * DT, 0.0)
	_tick += 1
@sine,parabola 	var gain = _height(_tick) - _height(_tick - 1)
@sine 	if _tick * DT >= RISE_TIME or _strength == 0.0:
@parabola 	if _tick * DT >= RISE_TIME * (1.0 - 1e-9) or _strength == 0.0:
@impulse 	var gain = IMPULSE - GRAVITY * DT * DT * _tick * (_tick + 1) / 2.0
@impulse 	if gain < 0.0 or _strength == 0.0:
		_start_falling(HANG_TICKS)
	return max(gain, 0.0) * _strength
@sine,parabola
@sine,parabola
@sine,parabola func _height(tick):
@sine,parabola 	var share = min(tick * DT / RISE_TIME, 1.0)
@sine 	return HEIGHT * sin(share * PI / 2.0)
@parabola 	return HEIGHT * share * (2.0 - share)


func _fall(jump_held, floor_distance):
	var hangs = _hang > 0 and jump_held
	_hang = _hang - 1 if hangs else 0
	_drop = min(_drop + GRAVITY * DT * DT * (HANG_GRAVITY if hangs else 1.0), MAX_FALL_SPEED * DT)
	if floor_distance > max(_drop, SAFE_HEIGHT) + 1e-6:
		return -_drop
	phase = GROUNDED
	_air_jumps = 0
	return -floor_distance


func _lands_in_time(floor_distance):
	var ticks = BUFFER_TICKS - _press
	var mean_drop = min(_drop + GRAVITY * DT * DT * (ticks + 1) / 2.0, MAX_FALL_SPEED * DT)
	return phase == FALLING and ticks > 0 and floor_distance <= mean_drop * ticks + SAFE_HEIGHT

# {checksum}
