<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/mayfly/Mayfly/timeline">
    <file>story-card.ui</file>
    <file>timeline.css</file>
    <file>timeline.ui</file>
    <file>work-status.ui</file>
  </gresource>
  <gresource prefix="/app/mayfly/Mayfly/icons/scalable/actions">
    <file alias="mayfly-destroy-one-symbolic.svg">icons/mayfly-destroy-one-symbolic.svg</file>
    <file alias="mayfly-reroll-symbolic.svg">icons/mayfly-reroll-symbolic.svg</file>
    <file alias="mayfly-spawn-one-symbolic.svg">icons/mayfly-spawn-one-symbolic.svg</file>
    <file alias="mayfly-step-back-symbolic.svg">icons/mayfly-step-back-symbolic.svg</file>
    <file alias="mayfly-step-forward-symbolic.svg">icons/mayfly-step-forward-symbolic.svg</file>
    <file alias="mayfly-use-node-symbolic.svg">icons/mayfly-use-node-symbolic.svg</file>
  </gresource>
</gresources>
