# A character body that the controller in jump.gd moves. Its origin is at its feet.
@godot4 extends CharacterBody2D
@godot3 extends KinematicBody2D

const Jump = preload("res://jump.gd")

const TILE = {pixels_per_tile} # pixels
const RADII = Vector2(0.35, 0.45) * TILE
const GROUND_NORMAL = 0.64 # a floor is no steeper than 50 degrees
const WALL_NORMAL = 0.8
const CEILING_NORMAL = 0.5
# These three are in tiles.
const WALL_REACH = 0.12
const STEP_DOWN = 0.5
const TOUCHING = 0.02

var jump = Jump.new()

var _outline = []
var _floor_distance = INF
var _floor_slope = 0.0


func _ready():
	for corner in 32:
		_outline.append(Vector2.DOWN.rotated(corner * TAU / 32) * RADII - Vector2(0, RADII.y))
	var ellipse = ConvexPolygonShape2D.new()
	ellipse.set_point_cloud(_outline)
	var shape = CollisionShape2D.new()
	shape.shape = ellipse
	add_child(shape)


func _draw():
	draw_colored_polygon(_outline, Color(0.94, 0.54, 0.14))


func _physics_process(_delta):
	var right = int(Input.is_action_pressed("ui_right"))
	var left = int(Input.is_action_pressed("ui_left"))
	play(right - left, Input.is_action_pressed("ui_accept"), Input.is_action_pressed("ui_down"))


func play(steering, jump_held, down_held):
	var wall_side = _wall_side()
	_look_down()
	var across = jump.move_across(
		steering, jump_held, down_held, _floor_distance, _floor_slope, wall_side
	)
	var start_y = position.y
	_slide_across(across * TILE)
	_look_down()
	if jump.phase == Jump.GROUNDED and _floor_distance <= STEP_DOWN:
		move_and_collide(Vector2.DOWN * (_floor_distance + TOUCHING) * TILE)
		_floor_distance = 0.0

	var up = jump.move_up(_floor_distance, _floor_slope) * TILE
	if up > 0.0:
		# What a slope has lifted the body by counts as part of the rise.
		var climbed = max(start_y - position.y, 0.0)
		if up > climbed:
			_slide_vertically(up - climbed)
	elif up < 0.0:
		_slide_vertically(up)


# A wall that the body is touching is slid along, and is no ceiling.
func _slide_vertically(pixels):
	var hit = move_and_collide(Vector2.UP * pixels)
	if not hit or _is_ground(hit):
		return
	if hit.get_normal().y > CEILING_NORMAL:
		jump.bump()
	else:
		move_and_collide(hit.get_remainder().slide(hit.get_normal()))


# Goes along any floor that it meets, as fast along x as on the level.
func _slide_across(pixels):
	var motion = Vector2(pixels, 0.0)
	for _attempt in 4:
		var hit = move_and_collide(motion)
		if not hit:
			return
		var normal = hit.get_normal()
		if _is_ground(hit):
			motion = Vector2(1.0, -normal.x / normal.y) * hit.get_remainder().x
		elif normal.y > CEILING_NORMAL:
			motion = hit.get_remainder().slide(normal)
		else:
			if normal.x * pixels < 0.0:
				jump.hit_wall()
			return


func _is_ground(hit):
	return -hit.get_normal().y >= GROUND_NORMAL


# What the body would meet, going so many tiles that way. It stays where it is.
func _cast(tiles):
	var before = position
	var hit = move_and_collide(tiles * TILE)
	position = before
	return hit


func _look_down():
	_floor_distance = INF
	_floor_slope = 0.0
	# A short cast is more exact than a long one.
	for reach in [0.1, 1.0, 8.0]:
		var hit = _cast(Vector2.DOWN * reach)
		if hit and _is_ground(hit):
			var distance = hit.get_travel().y / TILE
			_floor_distance = distance if distance > TOUCHING else 0.0
			_floor_slope = hit.get_normal().x / hit.get_normal().y
		if hit:
			return


func _wall_side():
	for side in [-1, 1]:
		var hit = _cast(Vector2(side * WALL_REACH, 0.0))
		if hit and -hit.get_normal().x * side >= WALL_NORMAL:
			return side
	return 0
