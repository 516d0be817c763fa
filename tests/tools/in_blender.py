"""The part of check_blender.py that runs in Blender, in the folder of its files."""

import json
import os
import sys

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's importer uses a name that Debian 12's NumPy lacks.
width, height, fps, frame, numbers = json.loads(sys.argv[-1])

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = fps
bpy.ops.import_scene.gltf(filepath="run.glb")
for each in scene.objects:
    each.pass_index = numbers.get(each.name.split()[0], 0)
scene.camera = next(each for each in scene.objects if each.type == "CAMERA")
scene.frame_set(frame)

scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.filter_width, scene.cycles.use_denoising = 1, 0.01, False
scene.render.resolution_x, scene.render.resolution_y = width, height
layer = scene.view_layers[0]
layer.use_pass_z = layer.use_pass_normal = layer.use_pass_object_index = True
scene.render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
scene.render.filepath = os.path.abspath("theirs.exr")

# The compositor takes the passes of our EXR by their names, and writes them out again.
scene.use_nodes = True
ours, output = map(scene.node_tree.nodes.new, ("CompositorNodeImage", "CompositorNodeOutputFile"))
ours.image = bpy.data.images.load(os.path.abspath("ours.exr"))
output.base_path = os.path.abspath("reread")
output.format.color_depth = "32"
output.layer_slots.clear()
for name in ("Combined", "Depth", "Normal", "IndexOB"):
    scene.node_tree.links.new(ours.outputs[name], output.layer_slots.new(name))
bpy.ops.render.render(write_still=True)
