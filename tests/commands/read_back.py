"""Reads a.glb, a.vti and a.png with other people's tools, and holds them against a.npy."""

import numpy as np
import trimesh
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOGeometry import vtkGLTFReader
from vtkmodules.vtkIOXML import vtkXMLImageDataReader

CELL = 0.05
cells = np.load("a.npy")

reader = vtkXMLImageDataReader()
reader.SetFileName("a.vti")
reader.Update()
image = reader.GetOutput()
material = vtk_to_numpy(image.GetCellData().GetArray("material"))
assert (material.reshape(cells.shape, order="F") == cells).all()
temperature = vtk_to_numpy(image.GetCellData().GetArray("temperature"))
assert (temperature == np.where(material == 13, 1200, 0)).all()
assert np.allclose(image.GetBounds()[1::2], np.array(cells.shape) * CELL)
names = image.GetFieldData().GetAbstractArray("material_name")
numbers = vtk_to_numpy(image.GetFieldData().GetArray("material_id"))
ids = {names.GetValue(at): number for at, number in enumerate(numbers)}
assert (ids["air"], ids["sand"], ids["water"]) == (0, 2, 3)

# Each body floats in air, so its faces enclose exactly its cells, and point outwards.
scene = trimesh.load("a.glb")
assert set(scene.geometry) == {"sand", "glass", "lava"}
for name, mesh in scene.geometry.items():
    places = np.argwhere(cells == ids[name])
    assert np.isclose(mesh.volume, len(places) * CELL**3), name
    assert np.allclose(mesh.bounds, [places.min(0) * CELL, (places.max(0) + 1) * CELL]), name
sand, glass, lava = (scene.geometry[name].visual.material for name in ["sand", "glass", "lava"])
assert sand.baseColorFactor[0] > sand.baseColorFactor[2] and sand.baseColorFactor[3] == 255
assert glass.alphaMode == "BLEND" and glass.baseColorFactor[3] < 128
assert lava.emissiveFactor[0] > 0.5

reader = vtkGLTFReader()
reader.SetFileName("a.glb")
reader.Update()
assert reader.GetOutput().GetNumberOfCells() == sum(len(mesh.faces) for mesh in scene.geometry.values())

is_ground = np.isin(cells, [ids["sand"], ids["glass"]])
tops = (is_ground * np.arange(1, cells.shape[1] + 1)[None, :, None]).max(1)
assert (np.round(np.array(Image.open("a.png")) / 65535 * cells.shape[1]) == tops.T).all()
print("read back")
