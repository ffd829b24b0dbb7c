<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/render">
    <file>shaders/blur-fragment.glsl</file>
    <file>shaders/blur-vertex.glsl</file>
    <file>shaders/dot-fragment.glsl</file>
    <file>shaders/dot-vertex.glsl</file>
    <file>shaders/ground-fragment.glsl</file>
    <file>shaders/ground-vertex.glsl</file>
    <file>shaders/instance.glsl</file>
    <file>shaders/lighting.glsl</file>
    <file>shaders/mesh-fragment.glsl</file>
    <file>shaders/mesh-vertex.glsl</file>
    <file>shaders/ribbon-fragment.glsl</file>
    <file>shaders/ribbon-vertex.glsl</file>
    <file>shaders/shadow.glsl</file>
    <file>shaders/sketch-fragment.glsl</file>
    <file>shaders/sketch-vertex.glsl</file>
    <file>shaders/sprite-fragment.glsl</file>
    <file>shaders/sprite-vertex.glsl</file>
  </gresource>
</gresources>
