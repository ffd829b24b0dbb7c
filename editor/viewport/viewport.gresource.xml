<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/viewport">
    <file preprocess="xml-stripblanks">canvas.ui</file>
    <file preprocess="xml-stripblanks">menus.ui</file>
    <file preprocess="xml-stripblanks">node-request.ui</file>
    <file preprocess="xml-stripblanks">viewport.ui</file>
    <file>viewport.css</file>
  </gresource>
  <gresource prefix="/app/mayfly/Mayfly/icons/scalable/actions">
    <file alias="mayfly-display-symbolic.svg">icons/mayfly-display-symbolic.svg</file>
    <file alias="mayfly-frame-symbolic.svg">icons/mayfly-frame-symbolic.svg</file>
    <file alias="mayfly-local-axes-symbolic.svg">icons/mayfly-local-axes-symbolic.svg</file>
    <file alias="mayfly-move-symbolic.svg">icons/mayfly-move-symbolic.svg</file>
    <file alias="mayfly-rotate-symbolic.svg">icons/mayfly-rotate-symbolic.svg</file>
    <file alias="mayfly-scale-symbolic.svg">icons/mayfly-scale-symbolic.svg</file>
    <file alias="mayfly-snap-symbolic.svg">icons/mayfly-snap-symbolic.svg</file>
  </gresource>
</gresources>
