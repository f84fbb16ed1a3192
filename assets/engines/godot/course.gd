# A few things to try the controller on. The arrows run, Space jumps and Down dives.
extends Node2D

const Player = preload("res://player.gd")

const START = Vector2(4, 0)

# Each is an outline's corners as x, y, x, y..., in tiles with y up.
var outlines = [
	[-9, -9, 89, -9, 89, 0, -9, 0], # the floor
	[-9, 0, 0, 0, 0, 40, -9, 40], # the wall at each end
	[80, 0, 89, 0, 89, 40, 80, 40],
	[9, 0, 12, 0, 12, 2, 9, 2], # a ledge
	[17, 0, 38, 0, 33, 5, 27, 5], # a hill
	[43, 2.5, 50, 2.5, 50, 3.5, 43, 3.5], # a low ceiling
	[56, 2, 57, 2, 57, 14, 56, 14], # a shaft, for wall jumps
	[60, 2, 68, 2, 68, 12, 60, 12],
]
var player = Player.new()


func _ready():
	var ground = StaticBody2D.new()
	for outline in outlines:
		var shape = CollisionPolygon2D.new()
		shape.polygon = _corners(outline)
		ground.add_child(shape)
	add_child(ground)
	player.position = to_pixels(START)
	add_child(player)
	var camera = Camera2D.new()
	camera.position = to_pixels(Vector2(0, 3))
	player.add_child(camera)
	camera.make_current()


func _draw():
	for outline in outlines:
		draw_colored_polygon(_corners(outline), Color(0.11, 0.18, 0.43))


func to_pixels(tiles):
	return Vector2(tiles.x, -tiles.y) * Player.TILE


func _corners(outline):
	var corners = []
	for index in range(0, outline.size(), 2):
		corners.append(to_pixels(Vector2(outline[index], outline[index + 1])))
	return corners
