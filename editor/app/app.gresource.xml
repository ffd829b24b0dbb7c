<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/app">
    <file>app.css</file>
    <file preprocess="xml-stripblanks">choice-row.ui</file>
    <file preprocess="xml-stripblanks">disk-banner.ui</file>
    <file preprocess="xml-stripblanks">gallery-card.ui</file>
    <file preprocess="xml-stripblanks">gallery.ui</file>
    <file preprocess="xml-stripblanks">manual.ui</file>
    <file preprocess="xml-stripblanks">player.ui</file>
    <file preprocess="xml-stripblanks">recent-list.ui</file>
    <file preprocess="xml-stripblanks">showing-form.ui</file>
    <file preprocess="xml-stripblanks">window.ui</file>
    <file preprocess="xml-stripblanks">workspace.ui</file>
  </gresource>
  <gresource prefix="/app/mayfly/Mayfly/icons/scalable/actions">
    <file alias="mayfly-barrier-symbolic.svg">icons/mayfly-barrier-symbolic.svg</file>
    <file alias="mayfly-box-zone-symbolic.svg">icons/mayfly-box-zone-symbolic.svg</file>
    <file alias="mayfly-composite-zone-symbolic.svg">icons/mayfly-composite-zone-symbolic.svg</file>
    <file alias="mayfly-cylinder-zone-symbolic.svg">icons/mayfly-cylinder-zone-symbolic.svg</file>
    <file alias="mayfly-effect-symbolic.svg">icons/mayfly-effect-symbolic.svg</file>
    <file alias="mayfly-group-symbolic.svg">icons/mayfly-group-symbolic.svg</file>
    <file alias="mayfly-instance-symbolic.svg">icons/mayfly-instance-symbolic.svg</file>
    <file alias="mayfly-kill-zone-symbolic.svg">icons/mayfly-kill-zone-symbolic.svg</file>
    <file alias="mayfly-level-symbolic.svg">icons/mayfly-level-symbolic.svg</file>
    <file alias="mayfly-life-zone-symbolic.svg">icons/mayfly-life-zone-symbolic.svg</file>
    <file alias="mayfly-offspring-symbolic.svg">icons/mayfly-offspring-symbolic.svg</file>
    <file alias="mayfly-power-symbolic.svg">icons/mayfly-power-symbolic.svg</file>
    <file alias="mayfly-prop-symbolic.svg">icons/mayfly-prop-symbolic.svg</file>
    <file alias="mayfly-route-symbolic.svg">icons/mayfly-route-symbolic.svg</file>
    <file alias="mayfly-solo-symbolic.svg">icons/mayfly-solo-symbolic.svg</file>
    <file alias="mayfly-sphere-zone-symbolic.svg">icons/mayfly-sphere-zone-symbolic.svg</file>
  </gresource>
</gresources>
