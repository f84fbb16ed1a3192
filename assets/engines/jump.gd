# The controller "{name}", from Jumpnote. For Godot 3 and 4.
#
# It decides how a body moves, {hz} times a second, and leaves the moving to you. In each tick:
#
#   1. Move across by what move_across() gives, along any slope. If a wall stops it, call hit_wall().
#   2. While phase is GROUNDED, move down onto a floor that is just below, so as to follow a hill.
#   3. Move up by what move_up() gives. If a ceiling stops it, call bump().
#
# For the jump alone, call step() in place of move_across() and move_up().
#
# `jumpnote measure JUMP --engine godot-project --export FOLDER` writes a project that plays it.
# Its player.gd is a character body that does all of the above.

enum { GROUNDED, RISING, FALLING, LAUNCHED }

# Lengths are in tiles, times in seconds or in ticks, and y is up.
const DT = 1.0 / {hz}
@sine,parabola const HEIGHT = {jump.height}
@sine,parabola const RISE_TIME = {rise_time}
@impulse const IMPULSE = {jump.impulse} # tiles a tick
const RELEASE_CUT = {assist.release_cut} # the share of its strength that a rise loses each second, once let go
const GRAVITY = {gravity}
const MAX_FALL_SPEED = {jump.max_fall_speed}
const HANG_TICKS = {hang_ticks} # at the top, while jump is held
const HANG_GRAVITY = {assist.apex_gravity}
const COYOTE_TICKS = {coyote_ticks}
const BUFFER_TICKS = {buffer_ticks}
const AIR_JUMPS = {air_jumps}
const SAFE_HEIGHT = {jump.safe_height} # a fall this near the floor lands at once
const DIVE_SPEED = {assist.fast_fall_speed}
const DIVE_TIME = {dive_time} # to reach that speed

const SPEED = {run.speed}
const ACCELERATION = {run.acceleration}
const BRAKING = {run.braking} # with no key held
const TURNING = {run.turning} # with the opposite key held
const AIR_ACCELERATION = {run.air_acceleration}
const AIR_BRAKING = {run.air_braking}
const AIR_TURNING = {run.air_turning}

const SLIDE_SPEED = {wall.slide_speed} # down a wall; 0 is off
const KICK_SPEED = {wall.kick_speed} # away from a wall; 0 is off
const KICK_TICKS = {kick_ticks} # for which a kick cannot be steered against
const STAND_OFF = {stand_off} # from the wall just kicked, so that one wall cannot be climbed
const STAND_OFF_TIME = {stand_off_time}

const SLOPE_PULL = {run.slope_pull} # the gravity by which hills give and take speed; 0 turns off all below
const FADE = {run.fade} # how fast speed above a run dies away
const FADE_FLOOR = {fade_floor}
const COAST_BRAKING = {run.coast_braking}
const TOP_SPEED = {top_speed} * SPEED
const SLOWEST_CLIMB = {slowest_climb} * SPEED
const UPHILL_TOLL = {uphill_toll} # a climb is slower by what the hill takes in this many seconds
const RAMP_SHARE = {ramp_share} # of a ramp's upward speed that a jump keeps, at a run
const MOST_RAMP_SHARE = {most_ramp_share}
const RAMP_TICKS = {ramp_ticks} # for which a ramp still throws the body
const RAMP_JUMP_TICKS = {ramp_jump_ticks} # for which it still adds to a jump
const LAUNCH_GRAVITY = {jump.launch_gravity} # on the speed that a ramp has given

var phase = GROUNDED
var run = 0.0 # the speed along x

var _steering = 0
var _jump_held = false
var _down_held = false
# Each of these four is the ticks since it happened, or -1.
var _press = -1 # a press that is still unused
var _coyote = -1 # walking off a ledge
var _wall = -1 # touching a wall
var _ramp = -1 # running up a ramp
var _air_jumps = 0
var _tick = 0
var _strength = 1.0
var _drop = 0.0 # how far the last tick fell
var _hang = 0
var _wall_side = 0
var _wall_gap = 0.0
var _kick_side = 0 # the side of the wall last kicked, until the body is back down to there
var _kick_ticks = 0
var _kick_gap = 0.0
var _kick_height = 0.0
var _ramp_speed = 0.0
var _ramp_lift = 0.0
var _lift = 0.0 # upward speed from a ramp, which lasts until the jump's own rise ends
var _boost = 0.0 # upward speed that LAUNCH_GRAVITY wears away


# How far to move right in this tick. steering is -1, 0 or 1. floor_distance is 0 on the floor, and
# INF over none. floor_slope is how far that floor rises in a tile to the right. wall_side is -1 or
# 1 for a wall within 0.12 tiles on that side.
func move_across(steering, jump_held, down_held, floor_distance, floor_slope = 0.0, wall_side = 0):
	_press = 0 if jump_held and not _jump_held else _aged(_press, BUFFER_TICKS)
	_coyote = _aged(_coyote, COYOTE_TICKS)
	_wall = _aged(_wall, max(COYOTE_TICKS, 1))
	_ramp = _aged(_ramp, RAMP_JUMP_TICKS)
	if _kick_ticks >= KICK_TICKS and _kick_height < 0.0:
		_kick_side = 0
	_kick_ticks += 1
	_steering = steering
	_jump_held = jump_held
	_down_held = down_held
	floor_slope = _levelled(floor_slope)
	if floor_distance <= 0.0 and phase == FALLING:
		_land(floor_slope)
	_steer(floor_slope if phase == GROUNDED else 0.0)
	if _press >= 0:
		_try_to_jump(floor_distance, wall_side)
	_wall_gap -= run * DT * _wall_side
	_kick_gap -= run * DT * _kick_side
	return run * DT


# A wall has stopped the move across.
func hit_wall():
	if phase != GROUNDED and run != 0.0:
		_touch_wall(sign(run))
	run = 0.0


# How far to move up in this tick; a fall is negative. The floor is the one after the move across.
func move_up(floor_distance, floor_slope = 0.0):
	floor_slope = _levelled(floor_slope)
	if phase == GROUNDED:
		if floor_distance <= 0.0:
			_note_ramp(floor_slope)
			return 0.0
		_coyote = 0
		if _is_on_ramp():
			phase = LAUNCHED
			_boost = _ramp_speed
			return 0.0
		_start_falling(0)
	var height = _fall(floor_distance, floor_slope) if phase == FALLING else _rise()
	_kick_height += height
	return height


# The head has met a ceiling.
func bump():
	if phase == RISING or phase == LAUNCHED:
		_start_falling(0)


# How far to move up in this tick, for a game that does its own running. Give floor_distance if you
# can: without it, a press just before landing spends an air jump, and the jump comes out too high.
func step(jump_held, on_floor, floor_distance = INF):
	var distance = 0.0 if on_floor else floor_distance
	move_across(0, jump_held, false, distance)
	return move_up(distance)


func _aged(age, most):
	return age + 1 if age >= 0 and age < most else -1


# An engine's normal is never quite upright, and level ground must not count as a hill.
func _levelled(slope):
	return 0.0 if abs(slope) < 0.02 else slope


func _steer(slope):
	if _kick_side != 0 and _kick_ticks < KICK_TICKS and _steering != -_kick_side:
		return
	if not _keep_momentum(slope):
		run = move_toward(run, _steering * SPEED, _steering_rate(slope) * DT)
	if _kick_side != 0:
		var fastest = max(_kick_gap - STAND_OFF, 0.0) / max(STAND_OFF_TIME, DT)
		run = min(run * _kick_side, fastest) * _kick_side


func _steering_rate(slope):
	var is_grounded = phase == GROUNDED
	if run * _steering < 0.0:
		return TURNING if is_grounded else AIR_TURNING
	if _steering != 0 and abs(run) < SPEED:
		return ACCELERATION if is_grounded else AIR_ACCELERATION
	var braking = BRAKING if is_grounded else AIR_BRAKING
	if _is_coasting():
		return min(braking, max(COAST_BRAKING, _drag(slope * sign(run)) + _fading(abs(run))))
	return braking


# Returns false if the body is not up to speed, and so has to accelerate as ever.
func _keep_momentum(slope):
	var speed = run * _steering
	if SLOPE_PULL == 0.0 or speed <= 0.0:
		return false
	var drag = _drag(slope * _steering)
	var cruise = max(SPEED - max(drag, 0.0) * UPHILL_TOLL, SLOWEST_CLIMB)
	if speed >= cruise:
		speed = max(speed - (drag + _fading(speed)) * DT, cruise)
	elif drag > 0.0:
		speed = min(speed + ACCELERATION * DT, cruise)
	else:
		return false
	run = min(speed, TOP_SPEED) * _steering
	return true


func _is_coasting():
	return SLOPE_PULL > 0.0 and _steering == 0 and abs(run) > SPEED


func _drag(uphill):
	return SLOPE_PULL * uphill / (1.0 + uphill * uphill)


func _fading(speed):
	return FADE * (speed - SPEED + FADE_FLOOR) if speed > SPEED else 0.0


func _is_on_ramp():
	return _ramp >= 0 and _ramp <= RAMP_TICKS


func _note_ramp(slope):
	var speed = run * slope
	# Rolling over a ramp's corner must not count as a gentler hill.
	var is_gentler = _is_on_ramp() and speed < 0.9 * _ramp_speed
	if SLOPE_PULL > 0.0 and speed > 0.0 and not is_gentler:
		_ramp = 0
		_ramp_speed = speed
		_ramp_lift = speed * min(RAMP_SHARE * abs(run) / SPEED, MOST_RAMP_SHARE)


func _touch_wall(side):
	_wall = 0
	_wall_side = side
	_wall_gap = 0.0


func _try_to_jump(floor_distance, wall_side):
	if phase == GROUNDED or _coyote >= 0:
		_take_off(0.0)
		return
	if KICK_SPEED > 0.0 and wall_side != 0:
		_touch_wall(wall_side)
	if _lands_in_time(floor_distance):
		return
	if KICK_SPEED > 0.0 and _wall >= 0 and _wall_side != _kick_side:
		run = -_wall_side * KICK_SPEED
		_wall = -1
		_kick_side = _wall_side
		_kick_ticks = 0
		_kick_gap = _wall_gap
		_kick_height = 0.0
		_take_off(_boost + _lift)
	elif _air_jumps < AIR_JUMPS:
		_air_jumps += 1
		_take_off(_boost + _lift)


# Whether the body will be on the floor while the press still waits. Then that is the jump meant.
func _lands_in_time(floor_distance):
	var ticks = BUFFER_TICKS - _press
	var fastest = max(MAX_FALL_SPEED * DT, _drop)
	var mean_drop = min(_drop + GRAVITY * DT * DT * (ticks + 1) / 2.0, fastest)
	return phase == FALLING and ticks > 0 and floor_distance <= mean_drop * ticks + SAFE_HEIGHT


func _take_off(boost):
	phase = RISING
	_boost = boost
	_lift = _ramp_lift if _ramp >= 0 else 0.0
	_press = -1
	_coyote = -1
	_ramp = -1
	_tick = 0
	_strength = 1.0


func _rise():
	var slowed = max(_boost - LAUNCH_GRAVITY * DT, 0.0)
	var height = ((_boost + slowed) / 2.0 + _lift) * DT
	_boost = slowed
	if phase == RISING:
		height += _follow_curve()
	if phase == LAUNCHED and _boost == 0.0:
		_start_falling(HANG_TICKS)
	return height


func _follow_curve():
	if _tick > 0 and (_strength < 1.0 or not _jump_held):
		_strength = max(_strength - RELEASE_CUT * DT, 0.0)
	_tick += 1
@sine,parabola 	var gain = _height(_tick) - _height(_tick - 1)
@sine 	if _tick * DT >= RISE_TIME or _strength == 0.0:
@parabola 	if _tick * DT >= RISE_TIME * (1.0 - 1e-9) or _strength == 0.0:
@impulse 	var gain = IMPULSE - GRAVITY * DT * DT * _tick * (_tick + 1) / 2.0
@impulse 	if gain < 0.0 or _strength == 0.0:
		phase = LAUNCHED
		_boost += _lift
		_lift = 0.0
	return max(gain, 0.0) * _strength
@sine,parabola
@sine,parabola
@sine,parabola func _height(tick):
@sine,parabola 	var share = min(tick * DT / RISE_TIME, 1.0)
@sine 	return HEIGHT * sin(share * PI / 2.0)
@parabola 	return HEIGHT * share * (2.0 - share)


func _start_falling(hang):
	phase = FALLING
	_drop = 0.0
	_hang = hang
	_lift = 0.0
	_boost = 0.0


func _fall(floor_distance, floor_slope):
	var hangs = _hang > 0 and _jump_held
	_hang = _hang - 1 if hangs else 0
	var pulled = _drop + GRAVITY * DT * DT * (HANG_GRAVITY if hangs else 1.0)
	_drop = min(pulled, MAX_FALL_SPEED * DT)
	if _down_held:
		_drop = max(_drop, min(pulled + DIVE_SPEED * DT * DT / DIVE_TIME, DIVE_SPEED * DT))
	elif SLIDE_SPEED > 0.0 and _wall == 0 and _wall_side == _steering:
		_drop = min(_drop, SLIDE_SPEED * DT)
	if floor_distance > max(_drop, SAFE_HEIGHT) + 1e-6:
		return -_drop
	_land(floor_slope)
	return -floor_distance


func _land(slope):
	# With momentum, a downhill turns part of the fall into speed.
	var heading = sign(run) if _is_coasting() else _steering
	var downhill = -slope * heading
	if SLOPE_PULL > 0.0 and downhill > 0.0 and run * heading >= 0.0:
		var along = (abs(run) + _drop / DT * downhill) / (1.0 + downhill * downhill)
		run = min(max(along, abs(run)), TOP_SPEED) * heading
	phase = GROUNDED
	_air_jumps = 0
	_coyote = -1
	_wall = -1
	_ramp = -1
	_kick_side = 0

# {checksum}
